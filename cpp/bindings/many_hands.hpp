#pragma once

#include "convert.hpp"
#include "gil.hpp"

// Reading many hands for one call.

namespace shangyou::bindings {

// `name()` gives the card's text.
template <class Name>
int checked_copies(std::int64_t copies, int most, Name name) {
  if (copies < 0 || copies > most)
    throw PositionError(out_of_range("the count of " + name(), copies, 0, most));
  return static_cast<int>(copies);
}

// If `counted` they are an array with so many columns, and from_counts(copies) makes a hand from a
// function of the column. Otherwise they are any iterable, and `from_item` reads each.
template <class FromItem, class FromCounts>
auto read_hands(py::handle given, bool counted, int columns, FromItem from_item,
                FromCounts from_counts) {
  std::vector<decltype(from_item(given))> hands;
  const Poll poll = poll_with_gil();
  try {
    if (!counted) {
      const Returned unread([&] { return PyObject_GetIter(given.ptr()); });
      while (const Returned cards{[&] { return PyIter_Next(unread.ptr()); }}) {
        poll();
        hands.push_back(from_item(cards));
      }
      return hands;
    }
    const auto array = given.cast<py::array_t<std::int64_t>>();
    const auto cells = array.unchecked<2>();
    if (array.shape(1) != columns)
      refuse_type(given, "an array of hands", "a row of counts a hand");
    for (py::ssize_t row = 0; row < array.shape(0); ++row) {
      if (row % 256 == 0) poll();
      hands.push_back(from_counts([&](int column) { return cells(row, column); }));
    }
    return hands;
  } catch (const PositionError& error) {
    throw PositionError(error.reason().after("hand {hand_index}: ", hands.size()));
  } catch (const NotationError& error) {
    throw NotationError(error.reason().after("hand {hand_index}: ", hands.size()));
  }
}

}  // namespace shangyou::bindings
