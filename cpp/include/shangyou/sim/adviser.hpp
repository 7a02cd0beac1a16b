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
      : request_(request),
        determinization_(question, request.seed, request.threads, poll),
        moves_(question.view.count_moves()),
        playout_length_(determinization_.playout_length() + 1) {
    advice_.shortlist = moves_ > most_moves();
  }

  Advice<Move> advise() && {
    Entries played = determinization_.candidates(most_moves());
    if (advice_.shortlist) shorten(played);
    const std::uint64_t samples = request_.samples.value_or(usual_samples(played.size()));
    const auto listed =
        determinization_.list_worlds(std::min(samples, timed() ? kFewWorlds : kMostListed));

    Entries solved = played;
    Worlds worlds{0, listed.size(), listed};
    if (listed.empty())
      worlds.count = request_.samples.value_or(forced() ? kFewWorlds : kSolvedSamples);
    const std::uint64_t nodes =
        std::min(request_.limits.nodes, forced() ? kForcedNodes : Limits{}.nodes);
    advice_.solved = determinization_.solve(solved, worlds, {seconds_left() / 2, nodes});
    advice_.exhaustive = !listed.empty();
    // Playouts also order the moves that the solver finds equal.
    if (listed.empty() || !determinization_.play_out(played, worlds, seconds_left())) {
      const std::uint64_t done = play_in_time(played, advice_.solved ? worlds.count : samples);
      if (!advice_.solved) {
        worlds.count = done;
        advice_.exhaustive = false;
      }
    }
    advice_.worlds = worlds.count;
    report(advice_.solved ? solved : played, played);
    return advice_;
  }

 private:
  using Entries = typename Determinization<E>::Entries;
  using Worlds = typename Determinization<E>::Worlds;

  static constexpr std::uint64_t kMostMoves = 600, kFewMoves = 100, kShortlist = 32;
  static constexpr std::uint64_t kFirstWorlds = 2;  // played whatever the time, to give an error
  static constexpr std::uint64_t kFewWorlds = 100, kMostListed = 20'000, kSolvedSamples = 400;
  static constexpr std::uint64_t kForcedNodes = 50'000;
  static constexpr std::uint64_t kUsualMovesPlayed = 2'500'000;  // in about a second

  bool timed() const { return std::isfinite(request_.limits.seconds); }
  double seconds_left() const { return request_.limits.seconds - clock_.seconds(); }
  // With one move there is nothing to choose, and a rough estimate will do.
  bool forced() const { return moves_ == 1 && !request_.samples; }

  // Few enough that the first worlds take a small part of the time.
  std::uint64_t most_moves() const {
    const double affordable = request_.limits.seconds * kUsualMovesPlayed / 16 / playout_length_;
    return static_cast<std::uint64_t>(std::clamp<double>(affordable, kFewMoves, kMostMoves));
  }

  std::uint64_t usual_samples(std::uint64_t moves) const {
    if (forced()) return kFewWorlds;
    if (timed()) return kMostSamples;
    return std::clamp(kUsualMovesPlayed / (moves * playout_length_), kFewWorlds, kMostListed);
  }

  // In worlds of its own, so that the luck that picks a move does not flatter its estimate.
  void shorten(Entries& entries) const {
    Worlds worlds{kMostSamples, 4};
    for (; entries.size() > kShortlist; worlds.count *= 2) {
      if (!determinization_.play_out(entries, worlds, seconds_left() - spare_seconds())) break;
      determinization_.keep_best(entries, std::max<std::size_t>(kShortlist, entries.size() / 3));
      worlds.first += worlds.count;
    }
    if (entries.size() > kShortlist) entries.resize(kShortlist);
    for (auto& entry : entries) entry = {entry.move};
  }

  double spare_seconds() const { return timed() ? request_.limits.seconds / 3 : 0; }

  // Returns the number of worlds played. Each step is a fraction of the work so far.
  std::uint64_t play_in_time(Entries& entries, std::uint64_t samples) const {
    std::uint64_t done = std::min(samples, timed() ? kFirstWorlds : samples);
    determinization_.play_out(entries, {0, done});
    while (done < samples) {
      const std::uint64_t step = std::min(samples - done, done / 16 + 2);
      if (!determinization_.play_out(entries, {done, step}, seconds_left())) break;
      done += step;
    }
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
  const std::uint64_t moves_, playout_length_;
  Advice<Move> advice_;
};

}  // namespace shangyou
