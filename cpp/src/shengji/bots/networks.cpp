#include "shangyou/shengji/bots/networks.hpp"

#include "shangyou/shengji/bots/evidence.hpp"
#include "shangyou/shengji/bots/model.hpp"
#include "shangyou/shengji/bots/opening.hpp"
#include "shangyou/shengji/engine.hpp"
#include "shangyou/train/belief_course.hpp"
#include "shangyou/train/purpose.hpp"
#include "shangyou/train/self_play.hpp"

namespace shangyou::shengji {
namespace {

constexpr Hyperparameters kPlan{.batch = 4096,
                                .actor_rate = 3e-3f,
                                .critic_rate = 2e-3f,
                                .first_entropy = 0.06f,
                                .last_entropy = 0.01f,
                                .lambda = 0.8f,
                                .explore_one_in = 30};

// Like the networks it is never freed, since a thread may still be playing at exit.
const net::Purpose& purpose() {
  static const auto* made = [] {
    Random random(0);
    const State start = deal(make_rules("tractor", {}), random);
    return new net::Purpose(make_purpose<Model, Evidence>("shengji", {start, Recall(start)}));
  }();
  return *made;
}

std::optional<Move> greedy_unless(const World& world, int learner) {
  if (world.naming || world.burying() || Rules::same_side(world.turn(), learner))
    return std::nullopt;
  return Engine::greedy_move(world);
}

// A view with no bids is mostly of a deal that the fixed rule opened, but a person may leave them
// out.
Outset<State> open_round(const World& world, Policies<State> policies, Random& random) {
  constexpr int kUntoldOneIn = 6;
  if (!world.naming && !world.burying()) return {world};
  const Poll no_poll;
  Outset<State> start = play_opening(world, policies, random, {"deal", 0, no_poll});
  if (random.one_in(kUntoldOneIn)) start.history = {};
  return start;
}

}  // namespace

const net::Networks& built_in_networks() {
  static const auto* networks =
      new net::Networks(net::read_weights(purpose(), net::built_in_weights(purpose().name)));
  return *networks;
}

net::Networks load_weights(const Rules&, std::string_view bytes) {
  return net::read_weights(purpose(), bytes);
}

std::unique_ptr<Trainer> make_trainer(const Rules& rules, const TrainingRun& whole_run) {
  constexpr int kRarity = 24;
  const auto next_deal = [rules, mixed = whole_run.mixed](Random& random) {
    return training_deal(mixed ? mixed_rules(random) : rules, random);
  };
  const auto open = [next_deal](Policies<State> policies, Random& random) {
    return open_round(next_deal(random), policies, random);
  };
  return std::make_unique<Trainer>(
      purpose(), built_in_networks(), whole_run,
      [&](const TrainingRun& run, net::Networks& networks) {
        return std::make_unique<SelfPlay<Model>>(run, networks, kPlan, next_deal, greedy_unless);
      },
      [&](const TrainingRun& run, net::Networks& networks) {
        return std::make_unique<BeliefCourse<Engine, Evidence>>(run, networks, kRarity, open);
      });
}

}  // namespace shangyou::shengji
