#pragma once

#include <algorithm>

#include "shangyou/infer/advice.hpp"
#include "shangyou/infer/determinization.hpp"

namespace shangyou {

// The moves to weigh at most: few enough that the first worlds take a small part of the time.
inline std::uint64_t most_advised(const AdviceRequest& request) {
  constexpr double kFewMoves = 100, kMostMoves = 600, kMovesPerSecond = 1000;
  return static_cast<std::uint64_t>(
      std::clamp(request.limits.seconds * kMovesPerSecond, kFewMoves, kMostMoves));
}

template <Forecaster J>
class Adviser {
 public:
  using Move = typename J::Move;

  // `clock` started with the request.
  Adviser(const Question<J>& question, const AdviceRequest& request, const Stopwatch& clock,
          const Poll& poll)
      : question_(question),
        request_(request),
        clock_(clock),
        poll_(poll),
        determinization_(question, request.seed, request.threads, poll) {
    advice_.shortlist = question.shortlist;
  }

  Advice<Move> advise() && {
    Entries played = determinization_.entries();
    if (advice_.shortlist) shorten(played);
    const std::uint64_t samples = request_.samples.value_or(usual_samples(played.size()));
    std::vector<Weighted<typename J::World>> listed;
    if (question_.list)
      listed = question_.list(std::min(samples, timed() ? kFewWorlds : kMostListed), poll_);

    Entries solved = played;
    Batch worlds{0, listed.size(), listed};
    if (listed.empty())
      worlds.count = request_.samples.value_or(forced() ? kFewWorlds : kSolvedSamples);
    const std::uint64_t nodes =
        std::min(request_.limits.nodes, forced() ? kForcedNodes : Limits{}.nodes);
    advice_.solved = determinization_.solve(solved, worlds, {seconds_left() / 2, nodes});
    advice_.exhaustive = !listed.empty();
    const double solver_share = !advice_.solved      ? 0
                                : listed.size() == 1 ? 1
                                                     : question_.solver_share;
    // Worlds that can be listed are those of an ending, which is cheap to play to the last card.
    if (listed.empty() ||
        !determinization_.play_out(played, worlds, {kWholeDeal}, seconds_left())) {
      const std::uint64_t done = play_in_time(played, advice_.solved ? worlds.count : samples);
      if (solver_share < 1) {
        worlds.count = done;
        advice_.exhaustive = false;
      }
    }
    advice_.worlds = worlds.count;
    report(solved, played, solver_share);
    return advice_;
  }

 private:
  using Entries = typename Determinization<J>::Entries;
  using Batch = typename Determinization<J>::Batch;

  static constexpr std::uint64_t kShortlist = 32;
  static constexpr std::uint64_t kFirstWorlds = 2;  // played whatever the time, to give an error
  static constexpr std::uint64_t kFewWorlds = 100, kMostListed = 20'000, kSolvedSamples = 400;
  static constexpr std::uint64_t kForcedNodes = 50'000;
  // In short playouts: about a second's work, and the cost of a deep playout, of one to the end,
  // and of drawing and anchoring a world.
  static constexpr std::uint64_t kUsualWork = 100'000, kDeepCost = 3, kWholeCost = 8,
                                 kWorldCost = 12;
  static constexpr double kDoubt = 1.5;  // standard errors

  bool timed() const { return std::isfinite(request_.limits.seconds); }
  double seconds_left() const { return request_.limits.seconds - clock_.seconds(); }
  // With one move there is nothing to choose, and a rough estimate will do.
  bool forced() const { return question_.candidates.size() == 1 && !request_.samples; }

  std::uint64_t usual_samples(std::uint64_t moves) const {
    if (forced()) return kFewWorlds;
    if (timed()) return kMostSamples;
    if (question_.certain) return kFewWorlds;
    const std::uint64_t deep = std::min<std::uint64_t>(moves, kStyle.moves);
    const std::uint64_t playouts =
        question_.horizon == kWholeDeal ? moves * kWholeCost : deep * kDeepCost + moves - deep;
    return std::clamp(kUsualWork / (playouts + kWorldCost), kFewWorlds, kMostListed);
  }

  // In worlds of its own, so that the luck that picks a move does not flatter its estimate.
  void shorten(Entries& entries) const {
    Batch worlds{kMostSamples, 4};
    for (; entries.size() > kShortlist; worlds.count *= 2) {
      const double seconds = seconds_left() - spare_seconds();
      if (!determinization_.play_out(entries, worlds, {question_.horizon, 1}, seconds)) break;
      determinization_.keep_best(entries, std::max<std::size_t>(kShortlist, entries.size() / 3));
      worlds.first += worlds.count;
    }
    if (entries.size() > kShortlist) entries.resize(kShortlist);
    for (auto& entry : entries) entry.worth = entry.second = {};
  }

  double spare_seconds() const { return timed() ? request_.limits.seconds / 3 : 0; }

  // Returns the number of worlds played. Each step is a fraction of the work so far.
  std::uint64_t play_in_time(Entries& entries, std::uint64_t samples) const {
    std::uint64_t done = std::min(samples, timed() ? kFirstWorlds : samples);
    const Depth depth = determinization_.anchored(samples);
    if (!determinization_.play_out(entries, {0, done}, depth, seconds_left())) {
      // The time is up, so the critic judges each move at once.
      determinization_.play_out(entries, {0, done}, {0});
      return done;
    }
    while (done < samples) {
      const std::uint64_t step = std::min(samples - done, done / 16 + 2);
      if (!determinization_.play_out(entries, {done, step}, depth, seconds_left())) break;
      done += step;
    }
    return done;
  }

  // For the mover. A lead over the first move counts only as far as it is beyond doubt, which keeps
  // luck from putting a poor move at the top.
  double trusted_utility(const Entries& played, std::size_t index) const {
    const auto& entry = played[index];
    const double utility = determinization_.utility(entry);
    const double first = determinization_.utility(played[0]);
    const double luck = advice_.exhaustive ? 0 : kDoubt * determinization_.luck(entry);
    return std::min(utility, std::max(first, utility - luck - determinization_.handicap(entry)));
  }

  // The same, for a lead in the second measure.
  double trusted_second(const Entries& played, std::size_t index) const {
    const auto& entry = played[index];
    const double luck =
        advice_.exhaustive ? 0 : kDoubt * determinization_.luck(entry.second.gain, 1);
    return index ? entry.second.gain.mean() - luck - entry.handicap : 0;
  }

  struct Standing {
    std::size_t index;
    double merit, by_playouts;  // by which moves are ordered
    double utility, error;      // the estimate
  };

  // Best first. Playouts order the moves that the solver finds equal, and the expert those that are
  // still level. The solver's share orders moves, but is in no estimate unless it is the whole.
  std::vector<Standing> standings_of(const Entries& solved, const Entries& played,
                                     double solver_share) const {
    std::vector<Standing> standings;
    for (std::size_t index = 0; index < played.size(); ++index) {
      const double trusted = trusted_utility(played, index);
      const double exact = advice_.solved ? determinization_.utility(solved[index]) : trusted;
      double error = played[index].worth.value.error();
      // An estimate that was cut rests on the first move's, and is no surer than that.
      if (trusted < determinization_.utility(played[index]))
        error = std::max(error, played[0].worth.value.error());
      if (solver_share == 1)
        standings.push_back({index, exact, trusted, exact, solved[index].worth.value.error()});
      else
        standings.push_back(
            {index, trusted + solver_share * (exact - trusted), trusted, trusted, error});
    }
    std::ranges::stable_sort(standings, std::greater(), [](const Standing& standing) {
      return std::pair(standing.merit, standing.by_playouts);
    });
    return standings;
  }

  // Of the moves within `margin` of the best, the best by the second measure goes first.
  void break_near_tie(std::vector<Standing>& standings, const Entries& played,
                      double margin) const {
    const double least = standings[0].merit - margin;
    const auto unlike = std::ranges::find_if(
        standings, [&](const Standing& standing) { return standing.merit < least; });
    const auto best = std::ranges::max_element(
        standings.begin(), unlike, {},
        [&](const Standing& standing) { return trusted_second(played, standing.index); });
    std::rotate(standings.begin(), best, best + 1);
  }

  // No row shows more than the one above it.
  void report(const Entries& solved, const Entries& played, double solver_share) {
    std::vector<Standing> standings = standings_of(solved, played, solver_share);
    const bool exact = solver_share == 1 || question_.certain;
    break_near_tie(standings, played, exact ? 0 : question_.alike);
    const Standing* shown = &standings[0];
    for (const Standing& standing : standings) {
      if (standing.utility <= shown->utility) shown = &standing;
      advice_.rows.push_back(
          {played[standing.index].move,
           std::clamp(question_.sign * shown->utility, question_.least, question_.most),
           advice_.exhaustive ? 0 : shown->error});
    }
  }

  const Question<J>& question_;
  const AdviceRequest& request_;
  const Stopwatch& clock_;
  const Poll& poll_;
  Determinization<J> determinization_;
  Advice<Move> advice_;
};

}  // namespace shangyou
