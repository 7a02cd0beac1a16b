#pragma once

#include <algorithm>
#include <memory>
#include <vector>

namespace shangyou {

// The public moves that led to a position. It is immutable, and shares its entries with the
// histories that go on from it, so a copy is cheap.
template <class PublicState, class Move>
class History {
 public:
  struct Event {
    PublicState before;
    Move move;  // as it was tried, if it is a throw that failed
    bool revoke = false;
  };

  History then(const Event& event) const {
    History longer;
    longer.latest_ = std::make_shared<const Entry>(Entry{event, latest_});
    return longer;
  }

  // Oldest first. They live as long as the history.
  std::vector<const Event*> events() const {
    std::vector<const Event*> events;
    for (const Entry* entry = latest_.get(); entry; entry = entry->earlier.get())
      events.push_back(&entry->event);
    std::ranges::reverse(events);
    return events;
  }

  // It does not count in the equality of views.
  bool operator==(const History&) const { return true; }

 private:
  struct Entry {
    Event event;
    std::shared_ptr<const Entry> earlier;
  };

  std::shared_ptr<const Entry> latest_;
};

}  // namespace shangyou
