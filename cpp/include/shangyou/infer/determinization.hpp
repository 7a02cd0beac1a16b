#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "shangyou/infer/question.hpp"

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

struct Measure {
  Moments value;  // in the user's terms
  Moments gain;   // for the mover, over the first move in the same world
};

// How far moves are played out.
struct Depth {
  int horizon;
  // So many of the first moves, and at least one, go that far. The rest are seldom right, and get
  // a shorter playout.
  std::size_t deep = SIZE_MAX;
  // The critic tells moves apart cheaply, but may be too hopeful or too gloomy about them all. So
  // the first is also played to the end, and this share of what the critic missed there is added to
  // each of its forecasts.
  double anchor = 0;

  int horizon_of(std::size_t index) const {
    constexpr int kTimesShorter = 4;
    return index < deep || horizon == kWholeDeal ? horizon : horizon / kTimesShorter;
  }
};

template <Forecaster J>
class Determinization {
 public:
  using World = typename J::World;
  using Move = typename J::Move;

  struct Entry : Alternative<Move> {
    Measure worth{}, second{};
    std::vector<float> by_world{};  // its utility in the first worlds, if they are recorded
  };
  using Entries = std::vector<Entry>;

  // The worlds numbered from `first`: of the samples, or of `listed` if it has any.
  struct Batch {
    std::uint64_t first = 0, count = 0;
    std::span<const Weighted<World>> listed{};
  };

  Determinization(const Question<J>& question, Word seed, int threads, const Poll& poll,
                  std::size_t recorded_worlds = 0)
      : question_(question),
        seed_(seed),
        threads_(threads),
        poll_(poll),
        recorded_worlds_(recorded_worlds) {}

  Entries entries() const {
    Entries entries;
    for (const Alternative<Move>& candidate : question_.candidates) entries.push_back({candidate});
    return entries;
  }

  // False, with the entries as they were, if that takes more than `seconds`.
  bool play_out(Entries& entries, const Batch& worlds, Depth depth,
                double seconds = Limits{}.seconds) const {
    const Budget budget({.seconds = seconds});
    Entries played = entries;
    try {
      evaluate(played, worlds, [&](const World& world, double* values, const Poll& poll) {
        const auto play = [&](const Entry& entry, int horizon) {
          poll();
          if (budget.out_of_time()) throw LimitReached{};
          return question_.judge.outlook(world, question_.seat, entry.move, horizon);
        };
        weigh_in_world(entries, depth, play, values);
      });
    } catch (const LimitReached&) {
      return false;
    }
    entries = played;
    return true;
  }

  // False, with the entries as they were, if that takes more than `limits`.
  bool solve(Entries& entries, const Batch& worlds, Limits limits) const {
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

  // For an estimate from so many worlds. In a few, the luck of playing to the end would be larger
  // than the critic's error, so it gets less of the say.
  Depth anchored(std::uint64_t worlds) const {
    constexpr double kWorldsForHalf = 64;
    return {question_.horizon, kStyle.moves, worlds / (worlds + kWorldsForHalf)};
  }

  // Higher is better for the mover.
  double utility(const Entry& entry) const { return question_.sign * entry.worth.value.mean(); }

  // How far a gain could be luck, if the worlds were sampled. A few worlds can agree by
  // chance, so it is as if one more had differed by a fair part of a win.
  double luck(const Entry& entry) const { return luck(entry.worth.gain, question_.win_size); }
  static double luck(const Moments& gain, double win_size) {
    const double error = gain.weight < 2 ? 0 : gain.error();
    const double unseen = kUsualSwing * win_size / gain.weight;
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

  // A forecast counts by how it differs from the first move's at the same horizon.
  template <class Play>
  void weigh_in_world(const Entries& entries, Depth depth, Play play, double* values) const {
    const std::size_t width = entries.size();
    const Outlook first = play(entries[0], depth.horizon);
    const Outlook end = depth.anchor && first.foreseen ? play(entries[0], kWholeDeal) : first;
    Outlook like_first = first;
    for (std::size_t index = 0; index < width; ++index) {
      const int horizon = depth.horizon_of(index);
      if (index == depth.deep && horizon != depth.horizon) like_first = play(entries[0], horizon);
      const Outlook outlook = index ? play(entries[index], horizon) : first;
      const auto corrected = [&](const auto& measure) {
        const double level = measure(first) + depth.anchor * (measure(end) - measure(first));
        return measure(outlook) + outlook.foreseen * (level - measure(like_first));
      };
      values[index] = corrected(question_.worth);
      values[width + index] = corrected(question_.second);
    }
  }

  // Adds what evaluator(world, values, poll) says of each entry: all the worths, then the seconds.
  template <class Evaluator>
  void evaluate(Entries& entries, const Batch& worlds, Evaluator evaluator) const {
    const std::uint64_t end = worlds.first + worlds.count, width = entries.size();
    const bool sampled = worlds.listed.empty();
    for (std::uint64_t first = worlds.first; first < end; first += kWorldsAtOnce) {
      const std::uint64_t count = std::min(kWorldsAtOnce, end - first);
      std::vector<double> values(2 * count * width);
      std::atomic<std::uint64_t> claimed = 0;
      const auto workers = static_cast<int>(std::min<std::uint64_t>(threads_, count));
      run_workers(workers, poll_, [&](int, const Poll& poll) {
        for (std::uint64_t row; (row = claimed++) < count; poll())
          evaluator(sampled ? sample(first + row, poll) : worlds.listed[first + row].world,
                    &values[2 * row * width], poll);
      });
      for (std::uint64_t row = 0; row < count; ++row) {
        const double weight = sampled ? 1 : worlds.listed[first + row].weight;
        const double *worth = &values[2 * row * width], *second = worth + width;
        for (std::size_t index = 0; index < width; ++index) {
          Entry& entry = entries[index];
          entry.worth.value.add(worth[index], weight);
          entry.worth.gain.add(question_.sign * (worth[index] - worth[0]), weight);
          if (entry.by_world.size() < recorded_worlds_)
            entry.by_world.push_back(static_cast<float>(question_.sign * worth[index]));
          entry.second.value.add(second[index], weight);
          entry.second.gain.add(second[index] - second[0], weight);
        }
      }
    }
  }

  const Question<J>& question_;
  Word seed_;
  int threads_;
  const Poll& poll_;
  std::size_t recorded_worlds_;
};

}  // namespace shangyou
