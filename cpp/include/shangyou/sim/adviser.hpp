#pragma once

#include <numeric>

#include "shangyou/sim/advice.hpp"
#include "shangyou/sim/determinization.hpp"

namespace shangyou {

template <Engine E>
class Adviser {
 public:
  using Move = typename E::State::Move;

  Adviser(const Question<E>& question, const AdviceRequest& request, const Poll& poll)
      : request_(request), determinization_(question, request.seed, request.threads, poll) {
    advice_.shortlist = question.view.count_moves() > kMostMoves;
  }

  Advice<Move> advise() && {
    Entries played = determinization_.candidates(kMostMoves);
    if (advice_.shortlist) shorten(played);
    const std::uint64_t samples = request_.samples.value_or(usual_samples(played.size()));
    const auto listed =
        determinization_.list_worlds(std::min(samples, timed() ? kFewWorlds : kMostListed));
    advice_.exhaustive = !listed.empty();

    Entries solved = played;
    Worlds worlds{0, listed.size(), listed};
    if (listed.empty()) worlds.count = request_.samples.value_or(kSolvedSamples);
    advice_.solved = determinization_.solve(solved, worlds,
                                            {request_.limits.seconds / 2, request_.limits.nodes});
    // Playouts also order the moves that the solver finds equal.
    if (advice_.exhaustive) {
      determinization_.play_out(played, worlds);
    } else {
      const std::uint64_t done = play_in_time(played, advice_.solved ? worlds.count : samples);
      if (!advice_.solved) worlds.count = done;
    }
    advice_.worlds = worlds.count;
    report(advice_.solved ? solved : played, played);
    return advice_;
  }

 private:
  using Entries = typename Determinization<E>::Entries;
  using Worlds = typename Determinization<E>::Worlds;

  static constexpr std::uint64_t kMostMoves = 600, kShortlist = 32;
  static constexpr std::uint64_t kFewWorlds = 100, kMostListed = 20'000, kSolvedSamples = 400;
  static constexpr std::uint64_t kUsualMovesPlayed = 2'500'000;

  bool timed() const { return std::isfinite(request_.limits.seconds); }

  std::uint64_t usual_samples(std::uint64_t moves) const {
    if (timed()) return kMostSamples;
    const std::uint64_t cost = moves * (determinization_.playout_length() + 1);
    return std::clamp(kUsualMovesPlayed / cost, kFewWorlds, kMostListed);
  }

  // In worlds of its own, so that the luck that picks a move does not flatter its estimate.
  void shorten(Entries& entries) const {
    for (Worlds worlds{kMostSamples, 4}; entries.size() > kShortlist; worlds.count *= 2) {
      determinization_.play_out(entries, worlds);
      determinization_.keep_best(entries, std::max<std::size_t>(kShortlist, entries.size() / 3));
      worlds.first += worlds.count;
    }
    for (auto& entry : entries) entry = {entry.move};
  }

  // Returns the number of worlds played. Each step is a fraction of the work so far.
  std::uint64_t play_in_time(Entries& entries, std::uint64_t samples) const {
    std::uint64_t done = 0;
    do {
      const std::uint64_t step = timed() ? std::min(samples - done, done / 16 + 2) : samples;
      determinization_.play_out(entries, {done, step});
      done += step;
    } while (done < samples && clock_.seconds() < request_.limits.seconds);
    return done;
  }

  void report(const Entries& entries, const Entries& played) {
    std::vector<std::size_t> order(entries.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) {
      return std::pair(determinization_.utility(entries[index]),
                       determinization_.utility(played[index]));
    });
    for (const std::size_t index : order) {
      const auto& [move, value, gain] = entries[index];
      advice_.rows.push_back({move, value.mean(), advice_.exhaustive ? 0 : value.error()});
    }
  }

  const Stopwatch clock_{};
  const AdviceRequest& request_;
  Determinization<E> determinization_;
  Advice<Move> advice_;
};

}  // namespace shangyou
