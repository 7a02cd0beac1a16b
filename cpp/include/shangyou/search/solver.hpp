#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "shangyou/search/budget.hpp"
#include "shangyou/search/goal.hpp"

namespace shangyou {

// A game's exact search, with its tables. Whatever it keeps must hold for every later question
// under the same rules.
template <class P>
concept Prover =
    Goal<typename P::Goal> &&
    requires(P prover, const typename P::Goal goal, const typename P::Goal::State state,
             Budget budget, const Poll poll,
             const std::function<bool(const typename P::Goal::State::Move&)> accept) {
      P(state.rules, std::size_t{}, int{}, Thresholds{});  // bytes of memory, and threads
      // Can the raising side force a score of `target` or more? Throws LimitReached.
      { prover.reaches(goal, state, int{}, budget, poll) } -> std::same_as<bool>;
      // The target to ask about first.
      { prover.guess(goal, state) } -> std::same_as<int>;
      // Given the score: the move that a person would like best among those that `accept` takes,
      // which will be every best one.
      { prover.choose(goal, state, int{}, accept) } -> std::same_as<typename P::Goal::State::Move>;
    };

// Turns yes/no proofs into values, the values of moves and lines of best play.
template <Prover P>
class Solver {
 public:
  using Goal = typename P::Goal;
  using State = typename Goal::State;
  using Move = typename State::Move;

  Solver(const decltype(State::rules)& rules, std::size_t memory, int threads,
         const Thresholds& thresholds = {})
      : prover_(rules, memory, threads, thresholds) {}

  // The score, or bounds on it if the budget runs out.
  Bounds score(const Goal& goal, const State& state, Budget& budget, const Poll& poll = {},
               std::optional<int> guess = {}) {
    Bounds bounds = goal.range(state);
    if (bounds.exact() || budget.spent()) return bounds;
    try {
      // Proofs close to the score cost the most, so steps from the guess start small.
      // They double until the answer turns, and then halve.
      const Bounds start = bounds;
      int target = guess ? *guess : prover_.guess(goal, state);
      for (int asked = 0; !bounds.exact(); ++asked) {
        target = std::clamp(target, bounds.low + 1, bounds.high);
        const bool reached = prover_.reaches(goal, state, target, budget, poll);
        if (reached)
          bounds.low = target;
        else
          bounds.high = target - 1;
        const int step = 2 << std::clamp(asked - 2, 0, 24);
        const bool turned = bounds.low != start.low && bounds.high != start.high;
        target =
            turned ? std::midpoint(bounds.high, bounds.low) : target + (reached ? step : -step);
      }
    } catch (const LimitReached&) {
    }
    return bounds;
  }

  // The score after each legal move, in their listed order.
  std::vector<std::pair<Move, Bounds>> move_scores(const Goal& goal, const State& state,
                                                   Budget& budget, const Poll& poll = {}) {
    std::vector<std::pair<Move, Bounds>> scores;
    std::optional<int> guess;
    bool spent = false;
    scores.reserve(state.count_moves());
    state.each_move([&](const Move& move) {
      if (poll && scores.size() % kMovesBetweenPolls == 0) poll();
      const State next = after(state, move);
      // There may be a million moves, so once the budget is spent they get only the rules' bounds.
      const Bounds bounds = spent ? goal.range(next) : score(goal, next, budget, poll, guess);
      if (bounds.exact())
        guess = bounds.low;
      else
        spent = true;
      scores.emplace_back(move, bounds);
      return true;
    });
    return scores;
  }

  // Best play from a state whose score is known, until the goal is decided, `longest` moves are
  // found or the budget runs out.
  std::vector<Move> line(const Goal& goal, State state, int score, std::size_t longest,
                         Budget& budget, const Poll& poll = {}) {
    std::vector<Move> moves;
    try {
      while (moves.size() < longest && !goal.decided(state)) {
        moves.push_back(best_move(goal, state, score, budget, poll));
        state.play(moves.back());
      }
    } catch (const LimitReached&) {
    }
    return moves;
  }

 private:
  static constexpr std::size_t kMovesBetweenPolls = 256;

  Move best_move(const Goal& goal, const State& state, int score, Budget& budget,
                 const Poll& poll) {
    const bool raises = goal.raises(state);
    const int target = raises ? score : score + 1;
    const bool forced = state.count_moves() == 1;
    return prover_.choose(goal, state, score, [&](const Move& move) {
      if (forced) return true;
      if (poll) poll();
      const State next = after(state, move);
      const Bounds range = goal.range(next);
      const bool reached =
          target <= range.low ||
          (target <= range.high && prover_.reaches(goal, next, target, budget, poll));
      if (reached != raises && budget.out_of_time()) throw LimitReached{};
      return reached == raises;
    });
  }

  P prover_;
};

}  // namespace shangyou
