#pragma once

#include <functional>

#include "shangyou/infer/sifted_belief.hpp"
#include "shangyou/net/weights.hpp"
#include "shangyou/sim/policy.hpp"
#include "shangyou/train/trainer.hpp"

// Training a belief, by cross-entropy on the true hands of deals that a mix of players play.

namespace shangyou {

template <Engine E, ViewEvidence Evidence>
class BeliefCourse final : public Course {
 public:
  using State = typename E::State;
  using View = typename E::View;

  // It takes a policy for each seat that the game could have.
  using Open = std::function<Outset<State>(Policies<State>, Random&)>;

  // It learns from one position in `rarity`, since those of one deal teach much the same.
  BeliefCourse(const TrainingRun& run, net::Networks& networks, int rarity, Open open)
      : Course(run, {&networks.belief}),
        networks_(std::shared_ptr<void>(), &networks),
        rarity_(rarity),
        open_(std::move(open)) {}

  void learn_batch() override {
    for (looks_ = 0; looks_ < kBatch && done_ < run_.deals;) {
      Random random(run_.seed, done_++);
      play_deal(random);
    }
    learner_.step(kRate / (run_.afresh ? 1 : run_.mixed ? 2 : 16) * pace());
  }

 private:
  using Scores = net::Learner::Scores;

  static constexpr int kBatch = 8192;  // looks at a holder
  static constexpr float kRate = 2e-3f;

  // Most seats are experts, and the rest are the players that people are more like.
  Policy<State> any_player(Random& random) const {
    const int roll = random.below(200);
    if (roll < 164) return {.kind = Policy<State>::kExpert, .networks = networks_};
    if (roll < 188) return {.kind = Policy<State>::kGreedy};
    if (roll == 199) return {.kind = Policy<State>::kRandom};
    return {.kind = Policy<State>::kLevel,
            .networks = networks_,
            .lapses = static_cast<int>(random.below(random.below(kLapseScale) + 1))};
  }

  void play_deal(Random& random) {
    std::array<Policy<State>, Shuffle::kMostHolders> policies;
    for (auto& policy : policies) policy = any_player(random);
    auto [state, history] = open_(policies, random);
    MemoryOf<E> memory(state, history);
    const Poll no_poll;
    for (int length = 0; !state.is_over(); ++length) {
      // The first lead is often asked about, and comes only once a deal.
      if (random.one_in(length ? rarity_ : 3))
        teach(any_view(state, memory, random), state, random);
      const auto move =
          choose_move<E>(policies[state.turn()], state, random, {"deal", 0, no_poll}, memory);
      memory.note(state, move);
      state.play(move);
    }
  }

  // Mostly the mover's, with its whole history. A person may also enter a view in mid-game.
  static View any_view(const State& state, const MemoryOf<E>& memory, Random& random) {
    View view = memory.view(state, random.one_in(6) ? random.below(state.players()) : state.turn());
    if (!random.one_in(4)) return view;
    const auto events = memory.history.events();
    view.history = view.history.without_moves();
    if (random.one_in(3))
      for (const auto* event : std::span(events).last(random.below(events.size() + 1)))
        view.history = view.history.then(*event);
    return view;
  }

  void teach(const View& view, const State& truth, Random& random) {
    if constexpr (HandEvidence<Evidence>) {
      const SiftedBelief<Evidence> belief(view, networks_->belief);
      teach_dealing(belief.dealer(), truth);
      teach_sifting(belief, truth, random);
    } else {
      teach_dealing({view, networks_->belief}, truth);
    }
  }

  // The network learns to pick the true world from among some that it has dealt. Its logits then
  // become those of the ratio between the true chances and the dealer's.
  void teach_sifting(const auto& belief, const State& truth, Random& random) {
    constexpr int kWorlds = 3;
    std::array<State, kWorlds> worlds{truth};
    std::array<float, kWorlds> logits;
    for (int index = 0; index < kWorlds; ++index) {
      if (index) worlds[index] = belief.dealer().draw(random, {});
      logits[index] = belief.logit_of(worlds[index]);
    }
    const auto chances = softmax(logits);
    for (int index = 0; index < kWorlds; ++index)
      belief.each_hand(worlds[index], [&](const net::Input& input) {
        const net::Change only[1]{};
        const Scores derivatives[1] = {{chances[index] - (index == 0)}};
        learner_.forward(input, only);
        learner_.backward(input, only, derivatives);
      });
  }

  void teach_dealing(const Belief<Evidence>& belief, const State& truth) {
    const Shuffle::Deal deal = belief.sampler().deal_of(truth);
    belief.follow(deal, [&](int holder, int kind, const net::Change& rows, const auto& chances) {
      Scores derivatives{};
      for (int copies = 1; copies <= Sharing::kMostCopies; ++copies)
        derivatives[Sharing::output_for(copies)] +=
            chances[copies] - (copies == deal[kind][holder]);
      lessons_[holder].rows.push_back(rows);
      lessons_[holder].derivatives.push_back(derivatives);
      ++looks_;
    });
    for (int holder = 0; holder < Shuffle::kMostHolders; ++holder) {
      auto& [rows, derivatives] = lessons_[holder];
      if (rows.empty()) continue;
      net::Input shared;
      belief.evidence().describe_holder(holder, shared);
      for (std::size_t first = 0, count; first < rows.size(); first += count) {
        count = std::min<std::size_t>(net::Learner::kMostOptions, rows.size() - first);
        const auto options = std::span(rows).subspan(first, count);
        learner_.forward(shared, options);
        learner_.backward(shared, options, std::span(derivatives).subspan(first, count));
      }
      rows.clear();
      derivatives.clear();
    }
  }

  // The looks at one holder in one position.
  struct Looks {
    std::vector<net::Change> rows;
    std::vector<Scores> derivatives;
  };

  std::shared_ptr<const net::Networks> networks_;  // the trainer's, which it does not own
  int rarity_;
  Open open_;
  net::Learner& learner_ = learners_[0];
  std::array<Looks, Shuffle::kMostHolders> lessons_;
  int looks_ = 0;
};

}  // namespace shangyou
