#pragma once

#include "shangyou/shengji/state.hpp"

namespace shangyou::shengji {

// Plays to the end with the moves that `State::random_move` would give, and returns their number.
// It learns nothing more of what seats lack, which random seats never look at.
int play_randomly(State& state, Random& random);

}  // namespace shangyou::shengji
