#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace shangyou {

// The public moves that led to a position. It is immutable, and shares its entries with the
// histories that go on from it, so a copy is cheap.
template <class PublicState, class Move, class Bid = Move>
class History {
 public:
  struct Event {
    PublicState before;
    Move move;  // as it was tried, if it is a throw that failed
    bool revoke = false;
  };
  using Bids = std::vector<std::pair<std::int64_t, Bid>>;  // each with its seat

  History() = default;
  // At the first lead of a deal whose players bid.
  explicit History(Bids bids) : bids_(std::make_shared<const Bids>(std::move(bids))) {}

  History then(const Event& event) const {
    History longer = without_moves();
    longer.latest_ = std::make_shared<const Entry>(Entry{event, latest_});
    return longer;
  }

  History without_moves() const {
    History start;
    start.bids_ = bids_;
    return start;
  }

  // Oldest first. They live as long as the history.
  std::vector<const Event*> events() const {
    std::vector<const Event*> events;
    for (const Entry* entry = latest_.get(); entry; entry = entry->earlier.get())
      events.push_back(&entry->event);
    std::ranges::reverse(events);
    return events;
  }

  // Calls visit(event, cards) from the latest event back, with the cards that really left the
  // mover's hand. `played` is all that has been played by now.
  template <class Cards, class Visit>
  void walk_back(Cards played, Visit visit) const {
    for (const Entry* entry = latest_.get(); entry; entry = entry->earlier.get()) {
      const Cards earlier = entry->event.before.played;
      visit(entry->event, std::exchange(played, earlier) - earlier);
    }
  }

  // Null if there was no auction, or nothing is known of it.
  const Bids* bids() const { return bids_.get(); }

  // It does not count in the equality of views.
  bool operator==(const History&) const { return true; }

 private:
  struct Entry {
    Event event;
    std::shared_ptr<const Entry> earlier;
  };

  std::shared_ptr<const Entry> latest_;
  std::shared_ptr<const Bids> bids_;
};

}  // namespace shangyou
