#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "shangyou/sim/question.hpp"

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

template <Forecaster J>
class Determinization {
 public:
  using World = typename J::World;
  using Move = typename J::Move;

  struct Entry : Alternative<Move> {
    Moments value{};  // in the user's terms
    Moments gain{};   // for the mover, over the first entry in the same world
  };
  using Entries = std::vector<Entry>;

  // Those numbered from `first`: of the samples, or of `listed` if it has any.
  struct Worlds {
    std::uint64_t first = 0, count = 0;
    std::span<const Weighted<World>> listed{};
  };

  Determinization(const Question<J>& question, Word seed, int threads, const Poll& poll)
      : question_(question), seed_(seed), threads_(threads), poll_(poll) {}

  Entries entries() const {
    Entries entries;
    for (const Alternative<Move>& candidate : question_.candidates) entries.push_back({candidate});
    return entries;
  }

  // False, with the entries as they were, if that takes more than `seconds`.
  bool play_out(Entries& entries, const Worlds& worlds, double seconds = Limits{}.seconds) const {
    const Budget budget({.seconds = seconds});
    Entries played = entries;
    try {
      evaluate(played, worlds, [&](const World& world, double* values, const Poll& poll) {
        for (const Entry& entry : entries) {
          poll();
          if (budget.out_of_time()) throw LimitReached{};
          *values++ =
              question_.worth(J::outlook(world, question_.seat, entry.move, question_.horizon));
        }
      });
    } catch (const LimitReached&) {
      return false;
    }
    entries = played;
    return true;
  }

  // False, with the entries as they were, if that takes more than `limits`.
  bool solve(Entries& entries, const Worlds& worlds, Limits limits) const {
    if (!question_.solve || !limits.nodes) return false;
    const Stopwatch clock;
    std::atomic<std::uint64_t> spent = 0;
    Entries solved = entries;
    std::vector<Move> moves;
    for (const Entry& entry : entries) moves.push_back(entry.move);
    try {
      // A large position is given up early, when the first worlds overdraw their share.
      for (std::uint64_t done = 0, upto; done < worlds.count; done = upto) {
        upto = std::min(worlds.count, std::max(4 * done, worlds.count / 64 + 1));
        const std::uint64_t allowed =
            2 * upto >= worlds.count ? limits.nodes : limits.nodes / worlds.count * 2 * upto;
        evaluate(solved, {worlds.first + done, upto - done, worlds.listed},
                 [&](const World& world, double* values, const Poll& poll) {
                   Budget budget({limits.seconds - clock.seconds(),
                                  allowed - std::min<std::uint64_t>(allowed, spent)});
                   if (budget.out_of_time()) throw LimitReached{};
                   question_.solve(world, moves, values, budget, poll);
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
  double utility(const Entry& entry) const { return question_.sign * entry.value.mean(); }

  // How far an entry's gain could be luck, if the worlds were sampled. A few worlds can agree by
  // chance, so it is as if one more had differed by a fair part of a win.
  double luck(const Entry& entry) const {
    const Moments& gain = entry.gain;
    const double error = gain.weight < 2 ? 0 : gain.error();
    const double unseen = kUsualSwing * question_.win_size / gain.weight;
    return std::sqrt(error * error + unseen * unseen);
  }

  // What playouts must gain for a move to be trusted over the first, luck aside.
  double handicap(const Entry& entry) const { return entry.handicap * question_.win_size; }

  // Keeps the first entry, and the best of the others up to `most` in all.
  void keep_best(Entries& entries, std::size_t most) const {
    std::ranges::stable_sort(entries.begin() + 1, entries.end(), std::greater(),
                             [&](const Entry& entry) { return utility(entry) - handicap(entry); });
    if (entries.size() > most) entries.resize(most);
  }

  World sample(std::uint64_t index, const Poll& poll) const {
    Random random(seed_, index);
    return question_.draw(random, poll);
  }

 private:
  static constexpr std::uint64_t kWorldsAtOnce = 1024;
  static constexpr double kUsualSwing = 0.5;

  // Adds what evaluator(world, values, poll) says of each entry.
  template <class Evaluator>
  void evaluate(Entries& entries, const Worlds& worlds, Evaluator evaluator) const {
    const std::uint64_t end = worlds.first + worlds.count, width = entries.size();
    const bool sampled = worlds.listed.empty();
    for (std::uint64_t first = worlds.first; first < end; first += kWorldsAtOnce) {
      const std::uint64_t count = std::min(kWorldsAtOnce, end - first);
      std::vector<double> values(count * width);
      std::atomic<std::uint64_t> claimed = 0;
      const auto workers = static_cast<int>(std::min<std::uint64_t>(threads_, count));
      run_workers(workers, poll_, [&](int, const Poll& poll) {
        for (std::uint64_t row; (row = claimed++) < count; poll())
          evaluator(sampled ? sample(first + row, poll) : worlds.listed[first + row].world,
                    &values[row * width], poll);
      });
      for (std::uint64_t row = 0; row < count; ++row) {
        const double weight = sampled ? 1 : worlds.listed[first + row].weight;
        const double* value = &values[row * width];
        for (std::size_t index = 0; index < width; ++index) {
          entries[index].value.add(value[index], weight);
          entries[index].gain.add(question_.sign * (value[index] - value[0]), weight);
        }
      }
    }
  }

  const Question<J>& question_;
  Word seed_;
  int threads_;
  const Poll& poll_;
};

}  // namespace shangyou
