#pragma once

#include <algorithm>
#include <atomic>

#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "shangyou/search/solver.hpp"
#include "shangyou/sim/playout.hpp"

// Determinization, or perfect-information Monte Carlo: a seat's moves are evaluated in the worlds
// that it cannot tell apart. What a move is worth in a world depends on that world alone, and
// worlds are added in order, so threads change no result.

namespace shangyou {

struct Moments {
  double weight = 0, sum = 0, squares = 0;

  void add(double value, double times) {
    weight += times;
    sum += times * value;
    squares += times * value * value;
  }
  double mean() const { return sum / weight; }
  // Of the mean, for samples of weight one.
  double error() const {
    if (weight < 2) return std::numeric_limits<double>::infinity();
    return std::sqrt(std::max(squares - sum * mean(), 0.0) / (weight - 1) / weight);
  }
};

// What the seat to move knows and wants.
template <Engine E>
struct Question {
  const typename E::View& view;
  std::function<typename E::Prover::Goal(const typename E::State&)> goal_in;
  // With more sides the solver would have all the others in league, and call most moves lost.
  bool two_sided = true;
};

template <Engine E>
class Determinization {
 public:
  using State = typename E::State;
  using Move = typename State::Move;

  struct Entry {
    Move move;
    Moments value{};  // in the user's terms
    Moments gain{};   // for the mover, over the first entry in the same world
  };
  using Entries = std::vector<Entry>;

  struct World {
    State state;
    double weight = 1;
  };

  // The samples numbered from `first`, or all those in `listed`.
  struct Worlds {
    std::uint64_t first = 0, count = 0;
    std::span<const World> listed{};
  };

  Determinization(const Question<E>& question, Word seed, int threads, const Poll& poll)
      : question_(question),
        sampler_(question.view),
        seed_(seed),
        threads_(threads),
        poll_(poll),
        example_(sample(0, poll)) {
    const auto goal = question.goal_in(example_);
    const bool value_rises = goal.value({1, 1}).low > goal.value({0, 0}).low;
    sign_ = goal.raises(example_) == value_rises ? 1 : -1;
  }

  // Up to `most` moves, the greedy one first: all of them, or else a random choice.
  Entries candidates(std::uint64_t most) const {
    const Move greedy = E::greedy_move(example_);
    Entries entries{{greedy}};
    if (question_.view.count_moves() <= most) {
      question_.view.each_move([&](const Move& move) {
        if (move != greedy) entries.push_back({move});
        return true;
      });
      return entries;
    }
    Random random(~seed_);
    for (std::uint64_t draws = 1; draws < most; ++draws)
      if (const Move move = example_.random_move(random);
          std::ranges::find(entries, move, &Entry::move) == entries.end())
        entries.push_back({move});
    return entries;
  }

  // Every world, or none if there are too many.
  std::vector<World> list_worlds(std::uint64_t most) const {
    std::vector<World> worlds;
    sampler_.each_world(
        most, [&](const State& state, double weight) { worlds.push_back({state, weight}); }, poll_);
    return worlds;
  }

  // The moves in one playout, as a measure of their cost.
  int playout_length() const {
    State state = example_;
    return finish(question_.goal_in(state), state);
  }

  // False, with the entries as they were, if that takes more than `seconds`.
  bool play_out(Entries& entries, const Worlds& worlds, double seconds = Limits{}.seconds) const {
    const Budget budget({.seconds = seconds});
    Entries played = entries;
    try {
      evaluate(played, worlds, [&](const State& world, int* values, const Poll& poll) {
        const auto goal = question_.goal_in(world);
        for (const Entry& entry : entries) {
          poll();
          if (budget.out_of_time()) throw LimitReached{};
          State state = after(world, entry.move);
          finish(goal, state);
          *values++ = goal.value(goal.range(state)).low;
        }
      });
    } catch (const LimitReached&) {
      return false;
    }
    entries = played;
    return true;
  }

  // False, with the entries as they were, if that takes more than `limits`. Each world gets a
  // solver of its own, so that its count of nodes does not depend on what a thread solved before.
  bool solve(Entries& entries, const Worlds& worlds, Limits limits) const {
    if (!question_.two_sided || !limits.nodes) return false;
    const Stopwatch clock;
    std::atomic<std::uint64_t> spent = 0;
    Entries solved = entries;
    try {
      // A large position is given up early, when the first worlds overdraw their share.
      for (std::uint64_t done = 0, upto; done < worlds.count; done = upto) {
        upto = std::min(worlds.count, std::max(4 * done, worlds.count / 64 + 1));
        const std::uint64_t allowed =
            2 * upto >= worlds.count ? limits.nodes : limits.nodes / worlds.count * 2 * upto;
        evaluate(solved, {worlds.first + done, upto - done, worlds.listed},
                 [&](const State& world, int* values, const Poll& poll) {
                   Budget budget({limits.seconds - clock.seconds(),
                                  allowed - std::min<std::uint64_t>(allowed, spent)});
                   if (budget.out_of_time()) throw LimitReached{};
                   solve_world(solved, world, values, budget, poll);
                   if ((spent += budget.nodes()) > allowed) throw LimitReached{};
                 });
      }
    } catch (const LimitReached&) {
      return false;
    }
    entries = solved;
    return true;
  }

  // Higher is better for the mover.
  double utility(const Entry& entry) const { return sign_ * entry.value.mean(); }

  // Keeps the first entry, and the best of the others up to `most` in all.
  void keep_best(Entries& entries, std::size_t most) const {
    std::ranges::stable_sort(entries.begin() + 1, entries.end(), std::greater(),
                             [&](const Entry& entry) { return utility(entry); });
    if (entries.size() > most) entries.resize(most);
  }

 private:
  static constexpr std::uint64_t kWorldsAtOnce = 1024;
  static constexpr std::size_t kSolverBytes = std::size_t{64} << 20;

  State sample(std::uint64_t index, const Poll& poll) const {
    Random random(seed_, index);
    return sampler_.draw(random, poll);
  }

  static int finish(const typename E::Prover::Goal& goal, State& state) {
    int length = 0;
    for (; !goal.decided(state); ++length) state.play(E::greedy_move(state));
    return length;
  }

  void solve_world(const Entries& entries, const State& world, int* values, Budget& budget,
                   const Poll& poll) const {
    const auto goal = question_.goal_in(world);
    Solver<typename E::Prover> solver(world.rules, kSolverBytes, 1);
    std::optional<int> guess;
    for (const Entry& entry : entries) {
      poll();
      const Bounds score = solver.score(goal, after(world, entry.move), budget, poll, guess);
      if (!score.exact()) throw LimitReached{};
      guess = score.low;
      *values++ = goal.value(score).low;
    }
  }

  // Adds what evaluator(world, values, poll) says of each entry.
  template <class Evaluator>
  void evaluate(Entries& entries, const Worlds& worlds, Evaluator evaluator) const {
    const std::uint64_t end = worlds.first + worlds.count, width = entries.size();
    const bool sampled = worlds.listed.empty();
    for (std::uint64_t first = worlds.first; first < end; first += kWorldsAtOnce) {
      const std::uint64_t count = std::min(kWorldsAtOnce, end - first);
      std::vector<int> values(count * width);
      std::atomic<std::uint64_t> claimed = 0;
      const auto workers = static_cast<int>(std::min<std::uint64_t>(threads_, count));
      run_workers(workers, poll_, [&](int, const Poll& poll) {
        for (std::uint64_t row; (row = claimed++) < count; poll())
          evaluator(sampled ? sample(first + row, poll) : worlds.listed[first + row].state,
                    &values[row * width], poll);
      });
      for (std::uint64_t row = 0; row < count; ++row) {
        const double weight = sampled ? 1 : worlds.listed[first + row].weight;
        const int* value = &values[row * width];
        for (std::size_t index = 0; index < width; ++index) {
          entries[index].value.add(value[index], weight);
          entries[index].gain.add(sign_ * (value[index] - value[0]), weight);
        }
      }
    }
  }

  const Question<E>& question_;
  typename E::Sampler sampler_;
  Word seed_;
  int threads_;
  const Poll& poll_;
  State example_;
  int sign_ = 1;
};

}  // namespace shangyou
