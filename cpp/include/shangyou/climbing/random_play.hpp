#pragma once

#include "shangyou/climbing/state.hpp"

namespace shangyou::climbing {

// Plays to the end with the moves that `State::random_move` would give, and returns their number.
// It forgets `shown`, which random seats never look at.
int play_randomly(State& state, Random& random);

}  // namespace shangyou::climbing
