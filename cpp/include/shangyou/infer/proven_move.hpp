#pragma once

#include <optional>
#include <span>

#include "shangyou/net/expert.hpp"
#include "shangyou/search/solver.hpp"

// The expert's play of a small ending in which it can place every card.

namespace shangyou {

// No limit is set, so what the thread's solver remembers changes only the time.
template <Prover P>
int proven_score(const typename P::Goal& goal, const typename P::Goal::State& state) {
  constexpr std::size_t kBytes = 1 << 20;
  thread_local std::optional<Solver<P>> solver;
  thread_local decltype(state.rules) rules;
  if (!solver || rules != state.rules) solver.emplace(rules = state.rules, kBytes, 1);
  Budget unlimited;
  return solver->score(goal, state, unlimited).low;
}

// The first of the `liked` moves that keeps the best score that the mover can force, or else any
// move that does. Nothing unless that score `is_a_gain`. The others may still err then, which the
// expert's network knows more about than the solver does.
template <Prover P, class State, class IsAGain>
std::optional<typename State::Move> best_proven_move(
    const State& state, const typename P::Goal& goal,
    std::span<const Scored<typename State::Move>> liked, IsAGain is_a_gain) {
  using Move = typename State::Move;
  const auto score_after = [&](const Move& move) {
    return proven_score<P>(goal, after(state, move));
  };
  // The favourite is nearly always right, and then its own proof is all that is needed.
  const Move& favourite = liked.front().move;
  if (state.count_moves() == 1) return favourite;
  const int kept = score_after(favourite);
  const Bounds range = goal.range(state);
  const int best =
      kept == (goal.raises(state) ? range.high : range.low) ? kept : proven_score<P>(goal, state);
  if (!is_a_gain(best)) return std::nullopt;
  if (kept == best) return favourite;

  for (const auto& scored : liked.subspan(1))
    if (score_after(scored.move) == best) return scored.move;
  Move found;
  state.each_move([&](const Move& move) { return score_after(found = move) != best; });
  return found;
}

}  // namespace shangyou
