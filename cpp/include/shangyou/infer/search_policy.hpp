#pragma once

#include <algorithm>
#include <vector>

#include "shangyou/infer/advice.hpp"
#include "shangyou/infer/determinization.hpp"

namespace shangyou {

// The "search" policy. Playouts in ever more worlds weigh the expert's best few moves, and the
// solver adds its word where that is cheap. The expert's move stands unless another is clearly
// better.
template <ExpertJudge J>
class Search {
 public:
  using Move = typename J::Move;

  // `clock` started with the search.
  Search(const Question<J>& question, const SearchLimits& limits, const Stopwatch& clock, Word seed,
         const Poll& poll)
      : question_(question),
        limits_(limits),
        clock_(clock),
        poll_(poll),
        determinization_(question, seed, 1, poll),
        entries_(determinization_.entries()) {}

  Move choose() && {
    if (entries_.size() == 1 || seconds_left() <= 0) return entries_[0].move;
    worlds_ = question_.list(std::min<std::uint64_t>(limits_.effort, kMostListed), poll_);
    exhaustive_ = !worlds_.empty();
    if (worlds_.size() == 1) keep_solved_best();
    const double most = entries_[0].handicap + kStyle.most_behind * kStyle.handicap;
    std::erase_if(entries_, [&](const Entry& entry) { return entry.handicap > most; });
    if (entries_.size() > kStyle.moves) entries_.resize(kStyle.moves);
    if (entries_.size() == 1 || !play_out()) return entries_[0].move;

    std::vector<double> gains;
    for (const Entry& entry : entries_)
      gains.push_back(sure_gain(entry, kStyle.doubt) - determinization_.handicap(entry));
    consult_solver(gains);
    gains[0] = 0;
    return entries_[std::ranges::max_element(gains) - gains.begin()].move;
  }

 private:
  using Entry = typename Determinization<J>::Entry;

  static constexpr std::uint64_t kMostListed = 256, kStage = 16, kSolvedWorlds = 32;
  static constexpr std::uint64_t kNodesPerWorld = 200, kOpenNodesPerEffort = 1000;

  double seconds_left() const { return limits_.seconds - clock_.seconds(); }

  double sure_gain(const Entry& entry, double errors) const {
    return entry.worth.gain.mean() - (exhaustive_ ? 0 : errors * determinization_.luck(entry));
  }

  // With nothing hidden the solver is right, and playouts only choose among its best moves.
  void keep_solved_best() {
    auto solved = entries_;
    if (!determinization_.solve(solved, {0, 1, worlds_},
                                {seconds_left() / 2, limits_.effort * kOpenNodesPerEffort}))
      return;
    const auto gain = [](const Entry& entry) { return entry.worth.gain.mean(); };
    const double best = gain(std::ranges::max(solved, {}, gain));
    entries_.clear();
    for (const Entry& entry : solved)
      if (gain(entry) == best) entries_.push_back({{entry.move, entry.handicap}});
  }

  // In stages, which drop the moves that are out of the running. False if no choice is left.
  bool play_out() {
    const Depth depth{question_.horizon};
    if (exhaustive_)
      return determinization_.play_out(entries_, {0, worlds_.size(), worlds_}, depth,
                                       seconds_left());
    const std::uint64_t effort = limits_.effort;
    std::uint64_t done = 0;
    for (std::uint64_t count; done < effort && entries_.size() > 1; done += count) {
      count = std::min(effort - done, kStage);
      // The first worlds are kept for the solver.
      for (std::uint64_t index = done; index < std::min(done + count, kSolvedWorlds); ++index)
        if (seconds_left() > 0) worlds_.push_back({determinization_.sample(index, poll_)});
      if (seconds_left() <= 0) break;
      const auto listed = std::span(worlds_).first(done < kSolvedWorlds ? worlds_.size() : 0);
      if (!determinization_.play_out(entries_, {done, count, listed}, depth, seconds_left())) break;
      const auto hopeless = [&](const Entry& entry) {
        return sure_gain(entry, -kStyle.hope) < determinization_.handicap(entry);
      };
      entries_.erase(std::remove_if(entries_.begin() + 1, entries_.end(), hopeless),
                     entries_.end());
    }
    return done && entries_.size() > 1;
  }

  void consult_solver(std::vector<double>& gains) const {
    auto solved = entries_;
    for (Entry& entry : solved) entry.worth = {};
    const std::uint64_t count = worlds_.size();
    if (!determinization_.solve(solved, {0, count, worlds_},
                                {seconds_left(), count * kNodesPerWorld}))
      return;
    for (std::size_t index = 0; index < gains.size(); ++index)
      gains[index] += kStyle.solver_share * (sure_gain(solved[index], kStyle.doubt) - gains[index]);
  }

  const Question<J>& question_;
  const SearchLimits& limits_;
  const Stopwatch& clock_;
  const Poll& poll_;
  Determinization<J> determinization_;
  std::vector<Entry> entries_;
  std::vector<Weighted<typename J::World>> worlds_;
  bool exhaustive_ = false;
};

}  // namespace shangyou
