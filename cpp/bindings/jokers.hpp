#pragma once

#include <pybind11/pybind11.h>

// For texts that belong together but that no one Notation reads, such as a series of moves.

namespace shangyou::bindings {

// The same data with B and R for the jokers, if its texts together say which joker BJ is. They may
// be inside lists, tuples and the values of dicts.
pybind11::object settle_jokers(pybind11::handle data);

// Points each of these arguments at its settled form, which the result keeps alive.
template <class... Handles>
[[nodiscard]] pybind11::tuple settle_arguments(Handles&... given) {
  const pybind11::tuple settled = settle_jokers(pybind11::make_tuple(given...));
  auto next = settled.begin();
  ((given = *next++), ...);
  return settled;
}

}  // namespace shangyou::bindings
