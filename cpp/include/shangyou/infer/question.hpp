#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "shangyou/infer/judge.hpp"
#include "shangyou/infer/memory.hpp"
#include "shangyou/infer/worlds.hpp"
#include "shangyou/search/solver.hpp"

// A decision with hidden cards, in the form that advice and the search policy take.

namespace shangyou {

inline constexpr int kWholeDeal = 1 << 20;  // a horizon

template <class Move>
struct Alternative {
  Move move;
  double handicap = 0;  // in wins: how much less the expert thinks of it than of the first
};

template <Forecaster J>
struct Question {
  using World = typename J::World;
  using Move = typename J::Move;

  J judge{};
  int seat = 0;
  std::vector<Alternative<Move>> candidates{};  // the first stands unless another is clearly better
  bool certain = false;                         // the first is sure to win
  bool shortlist = false;                       // they are not all of the moves

  std::function<World(Random&, const Poll&)> draw{};
  // Every world, or none if there are more than so many.
  std::function<std::vector<Weighted<World>>(std::uint64_t, const Poll&)> list{};

  int horizon = 0;  // the moves of a playout, after which the critic judges it
  std::function<double(const Outlook&)> worth{};
  int sign = 1;  // -1 if the mover wants it low
  bool is_payoff = false;
  double win_size = 1;  // about what a win adds to it
  double least = -std::numeric_limits<double>::infinity(), most = -least;  // that it can be
  // Another measure, which the mover wants high. In advice it chooses among the moves whose worth
  // is within `alike` of the best.
  std::function<double(const Outlook&)> second = &Outlook::utility;
  double alike = 0;
  // If the solver applies: each move's worth with open hands. Throws LimitReached.
  std::function<void(const World&, std::span<const Move>, double*, Budget&, const Poll&)> solve{};
  // Its say in the order of moves, where there is more than one world. With open hands a seat never
  // guesses wrong, so the solver is too hopeful for an estimate.
  double solver_share = 1;
  bool is_chance = false;
  bool has_grounds =
      false;  // its worlds are states of the play, whose facts can be given as reasons

  void ask_for_chance() {
    is_chance = true;
    worth = &Outlook::win;
    least = 0;
    most = 1;
  }
};

// How the search policy and advice weigh moves.
struct SearchStyle {
  std::size_t moves = 6;       // that are played to the full horizon
  double most_behind = 10;     // in logits, for a move that the search policy weighs
  double handicap = 0.002;     // in wins, for each logit that a move is below the expert's best
  double doubt = 0.3;          // in standard errors: what the search policy takes off a gain
  double hope = 0.7;           // in standard errors: how far behind a move stays in the running
  double solver_share = 0.15;  // of a move's value, where the solver is cheap
};
inline constexpr SearchStyle kStyle;

// The question of a view's mover, with the moves that the expert thinks of and no `worth` yet.
template <class E, ExpertJudge J>
Question<J> question_of(const typename E::View& view, const J& judge, int horizon, bool belief) {
  using World = typename J::World;
  const auto worlds = worlds_of<E>(view, belief, judge.networks);
  const auto recall = MemoryOf<E>(view, view.history).recall;
  Question<J> question{.judge = judge, .seat = view.seat, .horizon = horizon};
  question.has_grounds = true;
  if (belief) question.solver_share = kStyle.solver_share;
  question.draw = [=](Random& random, const Poll& own) {
    return World{worlds->draw(random, own), recall};
  };
  question.list = [=](std::uint64_t most, const Poll& own) {
    std::vector<Weighted<World>> listed;
    for (const auto& [state, weight] : worlds->list(most, own))
      listed.push_back({{state, recall}, weight});
    return listed;
  };

  if (const auto certain = judge.certain_win(view, recall)) {
    question.candidates.push_back({*certain});
    question.certain = true;
    question.horizon = kWholeDeal;  // the critic is never quite certain
  }
  const auto scores = best_first(judge.scores(view, recall));
  for (const auto& scored : scores)
    if (question.candidates.empty() || scored.move != question.candidates[0].move)
      question.candidates.push_back(
          {scored.move, kStyle.handicap * (scores[0].logit() - scored.logit())});
  return question;
}

// Adds the view's other moves: all, if that makes at most `most`, or else a random choice.
template <ExpertJudge J, class View>
void add_other_moves(Question<J>& question, const View& view, std::uint64_t most, Word seed,
                     const Poll& poll) {
  auto& candidates = question.candidates;
  const double handicap = candidates.back().handicap;
  const auto add = [&](const typename J::Move& move) {
    if (!std::ranges::count(candidates, move, &Alternative<typename J::Move>::move))
      candidates.push_back({move, handicap});
    return true;
  };
  question.shortlist = view.count_moves() > most;
  if (!question.shortlist) return void(view.each_move(add));
  if (candidates.size() > most) candidates.resize(most);
  Random random(~seed);
  const auto world = question.draw(random, poll);
  for (std::uint64_t draws = candidates.size(); draws < most; ++draws, poll())
    add(world.random_move(random));
}

// With nothing hidden, the one move that wins may be one that the expert does not think of.
template <ExpertJudge J, class View>
void widen_if_open(Question<J>& question, const View& view, const Poll& poll) {
  constexpr std::uint64_t kMostMoves = 500;
  if (view.count_moves() <= kMostMoves && question.list(1, poll).size() == 1)
    add_other_moves(question, view, kMostMoves, 0, poll);
}

// A `Question::solve`. `goal_in` takes a world, and `worth` the solver's value.
template <class Prover, class GoalIn, class Worth>
auto solving(GoalIn goal_in, Worth worth) {
  return [=](const auto& world, auto moves, double* values, Budget& budget, const Poll& poll) {
    constexpr std::size_t kSolverBytes = std::size_t{64} << 20;
    const typename Prover::Goal::State& state = world;
    const auto goal = goal_in(state);
    // A solver of its own, so that its nodes do not depend on what the thread solved before.
    Solver<Prover> solver(state.rules, kSolverBytes, 1);
    std::optional<int> guess;
    for (const auto& move : moves) {
      poll();
      const Bounds score = solver.score(goal, after(state, move), budget, poll, guess);
      if (!score.exact()) throw LimitReached{};
      guess = score.low;
      *values++ = worth(goal.value(score).low);
    }
  };
}

}  // namespace shangyou
