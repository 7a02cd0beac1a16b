#pragma once

#include <algorithm>
#include <vector>

#include "shangyou/search/budget.hpp"
#include "shangyou/sim/engine.hpp"
#include "shangyou/sim/judge.hpp"

namespace shangyou {

template <class World>
struct Weighted {
  World world;
  double weight = 1;
};

// How the others' play is read.
struct Inference {
  float temperature;  // of the softmax that makes chances of the expert's logits
  float slip;         // the chance given to a move that the expert would never make
  int moves;          // the latest of the others', which are all that count
  int draws;          // for each world that is kept, on average
};

// The worlds of a view, each as likely as a fair shuffle makes it and as it makes the others'
// moves.
//
// They are drawn by rejection: a shuffle is kept with the chance likelihood / cap. The cap is set
// from trial shuffles to bound the cost, so the few worlds that are likelier than it count alike.
template <Engine E, ExpertJudge J>
class Belief {
 public:
  using State = typename E::State;
  using World = typename J::World;

  // The trials stop after `seconds`, and fewer of them make the worlds cheaper and less telling.
  Belief(const typename E::View& view, const Inference& inference, Word seed, double seconds,
         const Poll& poll)
      : inference_(inference), sampler_(view), seat_(view.seat) {
    read_history(view);
    try_shuffles(seed, seconds, poll);
  }

  World draw(Random& random, const Poll& poll) const {
    for (int tries = 1;; ++tries) {
      const World world = shuffled(random, poll);
      if (!cap_ || tries == kMostTries * inference_.draws) return world;
      const double needed = cap_ * (random.below(1 << 24) + 1) / (1 << 24);
      if (is_as_likely(world, needed)) return world;
      if (poll) poll();
    }
  }

  // For what depends on the view alone.
  World any_world(const Poll& poll) const {
    Random random(0);
    return shuffled(random, poll);
  }

  // Every world, with weights that sum to 1; or none if there are more than `most`.
  std::vector<Weighted<World>> list(std::uint64_t most, const Poll& poll) const {
    std::vector<Weighted<World>> worlds;
    double total = 0;
    const auto add = [&](const State& state, double chance) {
      const World world{state, recall_};
      for (const Clue& clue : clues_) chance *= explain(clue, world).chance;
      worlds.push_back({world, chance});
      total += chance;
      if (poll && !clues_.empty()) poll();
    };
    sampler_.each_world(most, add, poll);
    if (!clues_.empty())
      for (auto& world : worlds) world.weight /= total;
    return worlds;
  }

 private:
  static constexpr int kTrialsPerDraw = 4, kMostTries = 10, kCapRounds = 40;

  // A move of another seat.
  struct Clue {
    typename decltype(E::View::history)::Event event;
    typename E::Recall recall;     // before the move
    decltype(State::hands) since;  // the cards that each seat has played from then on
    double likeliest = 1;          // its greatest chance in the trials
  };

  struct Explanation {
    double chance;      // of a clue's move, in one world
    std::size_t moves;  // that were scored to find it
  };

  void read_history(const typename E::View& view) {
    const auto events = view.history.events();
    recall_ = typename E::Recall(view);
    if (!events.empty()) recall_ = typename E::Recall(events.front()->before);
    std::vector<typename E::Recall> recalls;
    for (const auto* event : events) {
      recalls.push_back(recall_);
      recall_.note(event->before, event->move);
    }
    decltype(State::hands) since{};
    auto played = view.played;
    for (std::size_t index = events.size(); index-- && std::ssize(clues_) < inference_.moves;) {
      const auto& event = *events[index];
      since[event.before.turn()] +=
          std::exchange(played, event.before.played) - event.before.played;
      if (event.before.turn() != view.seat && !event.revoke)
        clues_.push_back({event, recalls[index], since});
    }
  }

  // Scales and orders the clues so that a poor world fails soon, and sets the cap.
  void try_shuffles(Word seed, double seconds, const Poll& poll) {
    const Stopwatch clock;
    std::vector<std::vector<double>> chances(clues_.size());  // by clue and trial
    std::vector<double> costs(clues_.size());
    int trials = 0;
    for (Random random(~seed, 1);
         !clues_.empty() && trials < kTrialsPerDraw * inference_.draws && clock.seconds() < seconds;
         ++trials) {
      const World world = shuffled(random, poll);
      for (std::size_t index = 0; index < clues_.size(); ++index) {
        const auto [chance, moves] = explain(clues_[index], world);
        chances[index].push_back(chance);
        costs[index] += static_cast<double>(moves);
      }
      if (poll) poll();
    }
    if (trials <= kTrialsPerDraw) return;

    std::vector<double> likelihoods(trials, 1);
    std::vector<std::pair<double, Clue>> ranked;
    for (std::size_t index = 0; index < clues_.size(); ++index) {
      Clue& clue = clues_[index];
      clue.likeliest = std::ranges::max(chances[index]);
      double total = 0;
      for (int trial = 0; trial < trials; ++trial) {
        likelihoods[trial] *= chances[index][trial] / clue.likeliest;
        total += chances[index][trial] / clue.likeliest;
      }
      ranked.emplace_back((total - trials) / costs[index], clue);  // most rejections for the work
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<double, Clue>::first);
    std::ranges::transform(ranked, clues_.begin(), &std::pair<double, Clue>::second);

    // The cap at which about kTrialsPerDraw of the trials would be kept, by fixed-point iteration.
    cap_ = std::ranges::max(likelihoods);
    for (int round = 0; round < kCapRounds; ++round) {
      double kept = 0;
      for (const double likelihood : likelihoods) kept += std::min(likelihood, cap_);
      cap_ = std::min(cap_, kept / kTrialsPerDraw);
    }
  }

  World shuffled(Random& random, const Poll& poll) const {
    const World drawn{sampler_.draw(random, poll), recall_};
    World world = drawn;
    J::make_plausible(world, seat_);
    if constexpr (requires { sampler_.allows(world.hands); })
      if (!sampler_.allows(world.hands)) return drawn;
    return world;
  }

  // No clue can raise it, so it gives up once it is below `needed`.
  bool is_as_likely(const World& world, double needed) const {
    double product = 1;
    return std::ranges::all_of(clues_, [&](const Clue& clue) {
      return (product *= std::min(1.0, explain(clue, world).chance / clue.likeliest)) >= needed;
    });
  }

  Explanation explain(const Clue& clue, World world) const {
    static_cast<std::remove_cvref_t<decltype(clue.event.before)>&>(world) = clue.event.before;
    for (int seat = 0; seat < world.players(); ++seat) world.hands[seat] += clue.since[seat];
    world.recall = clue.recall;
    const auto scores = J::scores(world);
    const float best = std::ranges::max(scores, {}, &Scored<typename J::Move>::score).logit();
    double total = 0, own = 0;
    for (const auto& scored : scores) {
      const double odds = portable_exp((scored.logit() - best) / inference_.temperature);
      total += odds;
      if (scored.move == clue.event.move) own = odds;
    }
    return {inference_.slip + (1 - inference_.slip) * own / total, scores.size()};
  }

  Inference inference_;
  typename E::Sampler sampler_;
  int seat_;
  typename E::Recall recall_;
  std::vector<Clue> clues_;
  double cap_ = 0;  // or 0 to keep every shuffle
};

}  // namespace shangyou
