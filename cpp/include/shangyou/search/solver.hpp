#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "shangyou/core/visitor.hpp"
#include "shangyou/search/budget.hpp"
#include "shangyou/search/goal.hpp"

namespace shangyou {

// A game's exact search, with its tables. Whatever it keeps must hold for every later question
// under the same rules. A `confirms(goal, state, target, answer, budget, poll)` may try to prove an
// answer in the way that it was proved last.
template <class P>
concept Prover =
    Goal<typename P::Goal> &&
    requires(P prover, const typename P::Goal goal, const typename P::Goal::State state,
             Budget budget, const Poll poll, const Visitor<typename P::Goal::State::Move> visit) {
      P(state.rules, std::size_t{}, int{}, Thresholds{});  // bytes of memory, and threads
      // Can the raising side force a score of `target` or more? Throws LimitReached.
      { prover.reaches(goal, state, int{}, budget, poll) } -> std::same_as<bool>;
      // The target to ask about first.
      { prover.guess(goal, state) } -> std::same_as<int>;
      // Given the score: visits moves, of which one is best, from the one that a person would like
      // most.
      prover.each_liked(goal, state, int{}, visit);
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
  // found or the budget runs out. `effort` is the nodes that the score took.
  std::vector<Move> line(const Goal& goal, State state, int score, std::size_t longest,
                         Budget& budget, const Poll& poll = {}, std::uint64_t effort = 0) {
    std::vector<Move> moves;
    try {
      while (moves.size() < longest && !goal.decided(state)) {
        moves.push_back(move_keeping(goal, state, score, first_nodes(effort), budget, poll));
        state.play(moves.back());
      }
    } catch (const LimitReached&) {
    }
    return moves;
  }

  // What to give each move at first, so that those which the proof did not use cost little in all.
  static std::uint64_t first_nodes(std::uint64_t effort) {
    constexpr std::uint64_t kFewest = 200, kShare = 256;
    return std::max(kFewest, effort / kShare);
  }

  // A move by which the mover's side does no worse than a score that it can force. Refuting a move
  // can cost far more than the whole proof did, so the moves take turns with more and more nodes.
  // The one that the proof used is soon found again in the tables. Throws LimitReached.
  Move move_keeping(const Goal& goal, const State& state, int score, std::uint64_t nodes,
                    Budget& budget, const Poll& poll) {
    const bool raises = goal.raises(state), forced = state.count_moves() == 1;
    std::optional<Move> found;
    std::vector<Move> undecided;
    const auto attempt = [&](const Move& move) {
      if (poll) poll();
      const auto kept =
          forced ? true : keeps(goal, after(state, move), raises, score, nodes, budget, poll);
      if (!kept) undecided.push_back(move);
      if (kept == false && budget.out_of_time()) throw LimitReached{};
      if (kept == true) found = move;
      return !found;
    };
    each_liked(goal, state, score, attempt);
    while (!found) {
      if (undecided.empty()) throw std::logic_error("no move keeps the score");
      if (undecided.size() == 1) return undecided[0];
      nodes *= 2;
      for (const Move& move : std::exchange(undecided, {}))
        if (!attempt(move)) break;
    }
    return *found;
  }

  // Can the side that raises, or else the other, do no worse than this score? Nothing if so many
  // nodes do not tell. Throws LimitReached.
  std::optional<bool> keeps(const Goal& goal, const State& state, bool raises, int score,
                            std::uint64_t nodes, Budget& budget, const Poll& poll) {
    const int target = raises ? score : score + 1;
    if (const Bounds range = goal.range(state); target <= range.low || target > range.high)
      return (target <= range.low) == raises;
    return budget.within(nodes, [&](Budget& part) {
      if constexpr (requires { prover_.confirms(goal, state, target, raises, part, poll); })
        if (prover_.confirms(goal, state, target, raises, part, poll)) return true;
      return prover_.reaches(goal, state, target, part, poll) == raises;
    });
  }

  void each_liked(const Goal& goal, const State& state, int score, Visitor<Move> visit) {
    prover_.each_liked(goal, state, score, visit);
  }

 private:
  static constexpr std::size_t kMovesBetweenPolls = 256;

  P prover_;
};

}  // namespace shangyou
