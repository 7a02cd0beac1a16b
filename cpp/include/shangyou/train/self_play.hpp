#pragma once

#include <bitset>
#include <cmath>
#include <functional>

#include "shangyou/net/expert.hpp"
#include "shangyou/train/shortlist_tutor.hpp"
#include "shangyou/train/trainer.hpp"

// Training by self-play, as an actor-critic. At each decision the critic values the actor's best
// few moves and a random one in the true world, and the actor follows the policy gradient over all
// of them. The critic learns from the same deals by TD(lambda). Deal i depends only on the seed, i
// and the networks, so a run that is resumed gives what an unbroken one does.

namespace shangyou {

struct Hyperparameters {
  int batch;                      // decisions
  float actor_rate, critic_rate;  // which fall to nothing by the last deal
  // In utility: a move this much worse becomes e times less likely. It moves from first to last.
  float first_entropy, last_entropy;
  float lambda;
  int explore_one_in;      // decisions
  int batches_joined = 1;  // into one, for networks that already play well

  // Networks that already play well would be made worse by the noise of large steps, unless a
  // long run on the whole mix of rules follows.
  Hyperparameters fitted_to(const TrainingRun& run) const {
    if (run.afresh) return *this;
    Hyperparameters gentler = *this;
    gentler.batch *= batches_joined;
    gentler.actor_rate /= run.mixed ? 2 : 16;
    gentler.critic_rate /= run.mixed ? 2 : 16;
    gentler.first_entropy = run.mixed ? (first_entropy + last_entropy) / 2 : last_entropy;
    return gentler;
  }
};

// One decision of the actor's, with what each of its best few moves turned out to be worth.
struct Lesson {
  static constexpr int kMostOptions = 4;

  Lesson() {}  // leaves the long lists of rows unwritten

  net::Input position;
  std::array<net::Change, kMostOptions> options;  // the actor's best comes first
  std::array<float, kMostOptions> logits, utilities;
  int count;

  // Raises the expected utility of a softmax over the options, plus a bonus for its entropy. It
  // uses the lesson up.
  void teach(net::Learner& actor, float entropy) {
    constexpr float kNegligible = 1e-3f, kScale = 10;  // of a derivative
    std::array<float, kMostOptions> odds, gains;
    float total = 0, expected = 0;
    for (int index = 0; index < count; ++index) {
      odds[index] = std::exp(logits[index] - logits[0]);
      gains[index] = utilities[index] - entropy * logits[index];
      total += odds[index];
      expected += odds[index] * gains[index];
    }
    // Options with next to nothing to teach are not worth their cost.
    std::array<net::Learner::Scores, kMostOptions> derivatives;
    std::size_t kept = 0;
    for (int index = 0; index < count; ++index) {
      const float derivative = odds[index] / total * (expected / total - gains[index]);
      if (std::abs(derivative) < kNegligible) continue;
      options[kept] = options[index];
      derivatives[kept++] = {kScale * derivative};
    }
    if (!kept) return;
    const auto taught = std::span(options).first(kept);
    actor.forward(position, taught);
    actor.backward(position, taught, derivatives);
  }
};

template <ExpertModel M>
class SelfPlay final : public Course {
 public:
  using State = typename M::State;
  using Deal = std::function<State(Random&)>;
  // The move of a plainer player, or none if the seat to move is on the side of the seat given.
  using Sparring = std::function<std::optional<typename M::Move>(const State&, int)>;

  SelfPlay(const TrainingRun& run, net::Networks& networks, const Hyperparameters& plan, Deal deal,
           Sparring sparring = {})
      : Course(run, {&networks.actor, &networks.critic}),
        plan_(plan.fitted_to(run)),
        deal_(std::move(deal)),
        sparring_(std::move(sparring)),
        expert_(networks),
        tutor_(networks.actor, actor_) {}

  void learn_batch() override {
    decisions_.clear();
    while (std::ssize(decisions_) < plan_.batch && done_ < run_.deals) {
      Random random(run_.seed, done_++);
      play_deal(random);
    }
    const float entropy = std::lerp(plan_.first_entropy, plan_.last_entropy, progress());
    for (Decision& decision : decisions_) decision.teach(actor_, entropy);
    actor_.step(plan_.actor_rate * pace());
    for (const Decision& decision : decisions_)
      if (decision.teaches_critic) teach_critic(decision);
    critic_.step(plan_.critic_rate * pace());
  }

 private:
  using Scored = typename Expert<M>::Scored;
  using Scores = net::Learner::Scores;

  static constexpr int kBestMoves = Lesson::kMostOptions - 1;
  static constexpr int kMostViewpoints = 16, kAloneOneIn = 3;

  struct Decision : Lesson {
    Decision() {}  // as for a Lesson

    int viewpoint;
    bool explored;
    Forecast of_best, of_chosen;
    bool teaches_critic;  // the deal went on through the chosen move's leaf, and nobody strayed
    State leaf;
    Forecast target;
  };

  void play_deal(Random& random) {
    const std::size_t first = decisions_.size();
    State state = deal_(random);
    // Self-play alone never learns to punish plain play, so the last third of a run meets some.
    // A run of small steps goes on as the built-in networks' ended, or it would forget that.
    const bool late = !run_.mixed || done_ > run_.deals / 3 * 2;
    const bool spars = sparring_ && late && !random.one_in(kAloneOneIn);
    learner_ = spars ? std::optional<int>(random.below(state.players())) : std::nullopt;
    if (spars) M::spar(state, *learner_);
    while (!M::is_over(state)) {
      const auto plain = sparring_move(state);
      M::play(state, plain ? *plain : decide(state, random));
    }

    // Lambda-returns, backwards. An exploring move cuts the trace, as in Watkins's Q(lambda). It
    // cuts those of the other viewpoints too, which would else learn to count on blunders.
    std::array<std::optional<Forecast>, kMostViewpoints> returns;
    std::bitset<kMostViewpoints> cut;
    for (std::size_t index = decisions_.size(); index-- > first;) {
      Decision& decision = decisions_[index];
      std::optional<Forecast>& later = returns[decision.viewpoint];
      if (!later) later = M::result(state, decision.viewpoint);
      if (cut[decision.viewpoint]) {
        later = decision.of_chosen;
        decision.teaches_critic = false;
      }
      decision.target = *later;
      if (decision.explored) {
        later = decision.of_best;
        cut.set();
      } else if (decision.teaches_critic) {
        for (std::size_t at = 0; at < later->size(); ++at)
          (*later)[at] = std::lerp(decision.of_chosen[at], (*later)[at], plan_.lambda);
      }
      cut.reset(decision.viewpoint);
    }
  }

  std::optional<typename M::Move> sparring_move(const State& state) const {
    return learner_ ? sparring_(state, *learner_) : std::nullopt;
  }

  // Plays on to a leaf, or to the end. False if the actor had a choice to make on the way.
  bool reach_leaf(State& state) {
    bool forced = true;
    while (!M::is_over(state) && !M::is_leaf(state)) {
      if (const auto plain = sparring_move(state)) {
        M::play(state, *plain);
        continue;
      }
      auto actor = M::actor(state);
      const auto& scored = expert_.score(actor);
      forced &= scored.size() == 1;
      M::play(state, std::ranges::max(scored, {}, &Scored::score).move);
    }
    return forced;
  }

  typename M::Move decide(const State& state, Random& random) {
    auto actor = M::actor(state);
    moves_ = expert_.score(actor);
    if (moves_.size() == 1) return moves_[0].move;

    const int best = std::min<int>(kBestMoves, moves_.size());
    std::ranges::partial_sort(moves_, moves_.begin() + best, std::greater(), &Scored::score);
    const int others = std::ssize(moves_) - best;
    if (others) std::swap(moves_[best], moves_[best + random.below(others)]);

    Decision& decision = decisions_.emplace_back();
    const int seat = M::turn(state);
    decision.count = best + (others > 0);
    decision.viewpoint = M::viewpoint(state, seat);
    decision.explored = random.one_in(plan_.explore_one_in);
    const int chosen = decision.explored ? 1 + random.below(decision.count - 1) : 0;
    actor.describe(decision.position);
    if constexpr (SketchingActor<typename M::Actor>) tutor_.teach(actor, decision.position, moves_);
    for (int index = 0; index < decision.count; ++index) {
      actor.describe(moves_[index].move, decision.options[index]);
      decision.logits[index] = moves_[index].logit();
      State leaf = state;
      M::play(leaf, moves_[index].move);
      const bool forced = reach_leaf(leaf);
      const Forecast forecast = expert_.forecast(leaf, decision.viewpoint);
      decision.utilities[index] = M::utility(state, leaf, forecast, seat);
      if (index == 0) decision.of_best = forecast;
      if (index != chosen) continue;
      decision.of_chosen = forecast;
      decision.teaches_critic = forced && !M::result(leaf, decision.viewpoint);
      if (decision.teaches_critic) decision.leaf = leaf;
    }
    return moves_[chosen].move;
  }

  void teach_critic(const Decision& decision) {
    std::array<Scores, net::Sum::kMostParts> derivatives;
    derivatives.fill(M::error(decision.leaf, decision.of_chosen, decision.target));
    net::Sum leaf;
    M::describe(decision.leaf, decision.viewpoint, leaf);
    critic_.forward(leaf, leaf.parts());
    critic_.backward(leaf, leaf.parts(), derivatives);
  }

  Hyperparameters plan_;
  Deal deal_;
  Sparring sparring_;
  net::Learner &actor_ = learners_[0], &critic_ = learners_[1];
  Expert<M> expert_;
  ShortlistTutor<typename M::Move> tutor_;

  std::optional<int> learner_;  // if the deal in play is one of sparring
  std::vector<Decision> decisions_;
  std::vector<Scored> moves_;
};

}  // namespace shangyou
