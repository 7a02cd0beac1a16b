#pragma once

#include "shangyou/shengji/hidden/view.hpp"

namespace shangyou::shengji {

// Does the mover's play decide the round for its side, with this trick and wherever the unseen
// cards are? Not if it is decided already.
bool clinches(const View& view, Move move);

// `intended`, unless another play clinches the round and it does not.
Move clinching_or(const View& view, Move intended);

}  // namespace shangyou::shengji
