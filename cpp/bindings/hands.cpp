#include "hands.hpp"

#include <pybind11/numpy.h>

namespace shangyou::bindings {

climbing::Hand checked_hand(const climbing::Rules& rules, py::handle cards) {
  const climbing::Hand hand = Climbing::as_cards(cards, "a hand", notation_of(rules));
  check_hand(rules, hand);
  return hand;
}

std::vector<climbing::Hand> checked_hands(const climbing::Rules& rules, py::handle given,
                                          bool counted) {
  using climbing::kRanks;
  std::vector<climbing::Hand> hands;
  const Poll poll = poll_with_gil();
  try {
    if (!counted) {
      const Returned unread([&] { return PyObject_GetIter(given.ptr()); });
      while (const Returned cards{[&] { return PyIter_Next(unread.ptr()); }}) {
        poll();
        hands.push_back(checked_hand(rules, cards));
      }
      return hands;
    }
    const auto array = given.cast<py::array_t<std::int64_t>>();
    const auto cells = array.unchecked<2>();
    if (array.shape(1) != kRanks)
      refuse_type(given, "an array of hands", "a row of 15 counts a hand");
    for (py::ssize_t row = 0; row < array.shape(0); ++row) {
      if (row % 256 == 0) poll();
      climbing::Hand hand = 0;
      for (int rank = 0; rank < kRanks; ++rank) {
        const std::int64_t copies = cells(row, rank), most = climbing::count(rules.deck(), rank);
        if (copies < 0 || copies > most)
          throw PositionError(out_of_range(
              "the count of " + climbing::to_text(climbing::only(rank)), copies, 0, most));
        hand += climbing::only(rank) * copies;
      }
      check_hand(rules, hand);
      hands.push_back(hand);
    }
    return hands;
  } catch (const PositionError& error) {
    throw PositionError(error.reason().after("hand {hand_index}: ", hands.size()));
  } catch (const NotationError& error) {
    throw NotationError(error.reason().after("hand {hand_index}: ", hands.size()));
  }
}

}  // namespace shangyou::bindings
