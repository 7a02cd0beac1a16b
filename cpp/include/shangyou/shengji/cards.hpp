#pragma once

#include "shangyou/core/faces.hpp"

namespace shangyou::shengji {

// order.hpp draws the layout.
using shangyou::Cards, shangyou::Faces;

// Every bit above a single bit.
constexpr Faces above(Faces face) { return 0 - (face << 1); }
constexpr Faces highest_bit(Faces faces) { return bit(highest_index(faces)); }

}  // namespace shangyou::shengji
