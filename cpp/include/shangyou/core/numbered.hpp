#pragma once

#include <cstddef>

#include "shangyou/core/errors.hpp"

namespace shangyou {

// Plays each of a list of moves, and says which one any refusal is about.
template <class Moves, class Play>
void each_numbered(const Moves& moves, Play play) {
  for (std::size_t index = 0; index < moves.size(); ++index) {
    try {
      play(moves[index]);
    } catch (const Error& error) {
      throw IllegalMoveError(concat("move ", index + 1, " of ", moves.size(), ": ", error.what()));
    }
  }
}

}  // namespace shangyou
