#pragma once

#include <algorithm>
#include <optional>

#include "shangyou/infer/advice.hpp"
#include "shangyou/infer/determinization.hpp"

namespace shangyou {

// Judges a move that was made. A first set of worlds picks one of the expert's best moves to
// challenge it, and fresh worlds measure the two, so that the luck of the choice adds nothing to
// the cost. The time limit decides only whether there is an answer, and never what it is.
template <Forecaster J>
class Assessor {
 public:
  using Move = typename J::Move;

  // `costly` is the cost that it takes most care to prove or rule out. `clock` started with the
  // request.
  Assessor(Question<J> question, const Move& made, double costly, const AdviceRequest& request,
           const Stopwatch& clock, const Poll& poll)
      : question_(std::move(question)),
        costly_(costly),
        seconds_(request.limits.seconds),
        clock_(clock),
        poll_(poll),
        determinization_(question_, request.seed, request.threads, poll),
        entries_(determinization_.entries()) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.move == made; });
    if (entries_.size() > kChallengers) entries_.resize(kChallengers);
    entries_.insert(entries_.begin(), Entry{{made}});
  }

  // Nothing if the time runs out. `second_is_chance` asks for the question's second measure too.
  std::optional<Assessment<Move>> assess(bool second_is_chance = false) && {
    try {
      weigh();
    } catch (const LimitReached&) {
      return std::nullopt;
    }
    const Entry &made = entries_.front(), &rival = entries_.back();
    Assessment<Move> found{estimate(made.worth, rival.worth, question_.win_size)};
    found.is_payoff = question_.is_payoff;
    if (found.judged.cost) found.advised = rival.move;
    if (second_is_chance)
      found.chance = estimate(made.second, (found.advised ? rival : made).second, 1);
    return found;
  }

 private:
  using Entry = typename Determinization<J>::Entry;
  using Batch = typename Determinization<J>::Batch;

  static constexpr std::size_t kChallengers = 5;
  static constexpr std::uint64_t kFirstScreen = 16, kLastScreen = 64;
  static constexpr std::uint64_t kEnoughWorlds = 200, kMostWorlds = 1600;
  static constexpr double kDoubt = 2.5;  // standard errors

  void play_out(const Batch& worlds, Depth depth) {
    if (!determinization_.play_out(entries_, worlds, depth, seconds_ - clock_.seconds()))
      throw LimitReached{};
  }

  void keep_one_challenger() {
    for (Entry& entry : entries_) entry.handicap = 0;
    determinization_.keep_best(entries_, 2);
  }

  void weigh() {
    if (const auto all = question_.list ? question_.list(kEnoughWorlds, poll_)
                                        : std::vector<Weighted<typename J::World>>();
        !all.empty()) {
      exhaustive_ = true;
      play_out({0, all.size(), all}, {kWholeDeal});
      return keep_one_challenger();
    }
    screen();
    const Depth depth = determinization_.anchored(kEnoughWorlds);
    play_out({0, kEnoughWorlds}, depth);
    for (std::uint64_t done = kEnoughWorlds; done < kMostWorlds && is_in_doubt(); done *= 2)
      play_out({done, done}, depth);
  }

  // Leaves the best of the challengers that might be costly, if there is one.
  void screen() {
    for (Batch worlds{kMostSamples, kFirstScreen};
         entries_.size() > 1 && worlds.count <= kLastScreen;
         worlds.first += worlds.count, worlds.count *= 2) {
      play_out(worlds, {question_.horizon});
      const auto hopeless = [&](const Entry& entry) {
        return entry.worth.gain.mean() + kDoubt * determinization_.luck(entry) < costly_;
      };
      entries_.erase(std::remove_if(entries_.begin() + 1, entries_.end(), hopeless),
                     entries_.end());
    }
    keep_one_challenger();
    for (Entry& entry : entries_) entry.worth = entry.second = {};
  }

  // Might other worlds put the cost on the other side of `costly_`?
  bool is_in_doubt() const {
    if (entries_.size() == 1) return false;
    const double margin = kDoubt * determinization_.luck(entries_[1]);
    const double gain = entries_[1].worth.gain.mean();
    return gain + margin / 2 > costly_ && gain - 2 * margin < costly_;
  }

  typename Assessment<Move>::Estimate estimate(const Measure& made, const Measure& rival,
                                               double win_size) const {
    const double margin = exhaustive_ ? 0 : kDoubt * determinization_.luck(rival.gain, win_size);
    return {made.value.mean(), exhaustive_ ? 0 : made.value.error(),
            std::max(0.0, rival.gain.mean() - margin)};
  }

  const Question<J> question_;
  double costly_, seconds_;
  const Stopwatch& clock_;
  const Poll& poll_;
  Determinization<J> determinization_;
  std::vector<Entry> entries_;  // the move that was made comes first
  bool exhaustive_ = false;
};

}  // namespace shangyou
