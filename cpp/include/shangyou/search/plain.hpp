#pragma once

#include <algorithm>
#include <cstdint>

#include "shangyou/search/budget.hpp"
#include "shangyou/search/goal.hpp"

// Walks of the whole tree, which check the move generators and the solvers.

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

// Alpha-beta over the legal moves in their listed order, with no table and no knowledge of the
// game: what every shortcut is tested against. Returns the score, clamped to [alpha, beta].
template <Goal G>
int plain_score(const G& goal, const typename G::State& state, int alpha, int beta, Meter& meter) {
  meter.count_node();
  if (goal.decided(state)) return std::clamp(goal.range(state).low, alpha, beta);
  const bool raises = goal.raises(state);
  state.each_move([&](const auto& move) {
    int& bound = raises ? alpha : beta;
    bound = plain_score(goal, after(state, move), alpha, beta, meter);
    return alpha < beta;
  });
  return raises ? alpha : beta;
}

// Throws LimitReached.
template <Goal G>
int plain_value(const G& goal, const typename G::State& state, Meter& meter) {
  const Bounds range = goal.range(state);
  const int score = plain_score(goal, state, range.low, range.high, meter);
  return goal.value({score, score}).low;
}

}  // namespace shangyou
