#pragma once

#include "shangyou/climbing/hidden/view.hpp"

namespace shangyou::climbing {

// A quick, sensible move for the viewer, whose turn it must be.
Move greedy_move(const View& view);

}  // namespace shangyou::climbing
