#pragma once

#include "climbing.hpp"

// Climbing hands outside any position.

namespace shangyou::bindings {

climbing::Hand checked_hand(const climbing::Rules& rules, py::handle cards);
// From a row of counts each if `counted`, or else from any iterable of what `checked_hand` takes.
std::vector<climbing::Hand> checked_hands(const climbing::Rules& rules, py::handle given,
                                          bool counted);

}  // namespace shangyou::bindings
