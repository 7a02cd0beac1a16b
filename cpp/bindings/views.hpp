#pragma once

#include "shangyou/shengji/hidden/view_spec.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {

// Cards, text that starts with the word revoke, or the tuple (tried, led) of a failed throw. Two
// single cards are a pair or a throw.
shengji::SeenMove as_seen(const shengji::Order& order, py::handle move, shengji::Cards hand,
                          const Notation& notation);

}  // namespace shangyou::bindings
