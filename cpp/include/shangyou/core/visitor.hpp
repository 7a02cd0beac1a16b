#pragma once

namespace shangyou {

// Refers to a function that takes an item, and returns false to stop. Through it a generator of
// moves is compiled once for all of its callers.
template <class Item>
class Visitor {
 public:
  template <class Visit>
  Visitor(const Visit& visit)
      : visit_(&visit), call_([](const void* held, const Item& item) -> bool {
          return (*static_cast<const Visit*>(held))(item);
        }) {}

  bool operator()(const Item& item) const { return call_(visit_, item); }

 private:
  const void* visit_;
  bool (*call_)(const void*, const Item&);
};

}  // namespace shangyou
