#pragma once

#include "shengji.hpp"

namespace shangyou::bindings {

// The viewer's moves, for views of an opening and for matches.
py::list list_opening_moves(const shengji::OpeningView& view);
py::object iter_opening_moves(const shengji::OpeningView& view);
// Throws IllegalMoveError unless the viewer may make it.
shengji::Cards read_opening_move(const shengji::OpeningView& view, py::handle move);

}  // namespace shangyou::bindings
