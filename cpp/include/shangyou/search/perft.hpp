#pragma once

#include <cstdint>

#include "shangyou/core/game.hpp"
#include "shangyou/search/budget.hpp"

namespace shangyou {

// The number of move sequences of exactly `depth` moves.
template <GameState State>
std::uint64_t perft(const State& state, int depth, Meter& meter) {
  if (depth <= 0) return 1;
  meter.count_node();
  if (depth == 1) return state.count_moves();
  std::uint64_t total = 0;
  state.each_move([&](const auto& move) {
    total += perft(after(state, move), depth - 1, meter);
    return true;
  });
  return total;
}

}  // namespace shangyou
