#include "shangyou/guandan/bots/networks.hpp"

#include "shangyou/guandan/bots/evidence.hpp"
#include "shangyou/guandan/bots/model.hpp"
#include "shangyou/guandan/bots/opening.hpp"
#include "shangyou/guandan/engine.hpp"
#include "shangyou/train/belief_course.hpp"
#include "shangyou/train/purpose.hpp"
#include "shangyou/train/self_play.hpp"

namespace shangyou::guandan {
namespace {

constexpr Hyperparameters kPlan{.batch = 4096,
                                .actor_rate = 3e-3f,
                                .critic_rate = 2e-3f,
                                .first_entropy = 0.05f,
                                .last_entropy = 0.015f,
                                .lambda = 0.5f,
                                .explore_one_in = 25};

// Like the networks it is never freed, since a thread may still be playing at exit.
const net::Purpose& purpose() {
  static const auto* made = [] {
    Random random(0);
    const State start = deal({}, random);
    return new net::Purpose(make_purpose<Model, Evidence>(kName, {start, Recall(start)}));
  }();
  return *made;
}

// Half of the deals follow a tribute, as most of a match's do.
State training_deal(const Rules& rules, Random& random) {
  State state = deal(rules, random);
  if (random.one_in(2)) return state;
  const int winner = random.below(kPlayers),
            payer = (winner + 1 + random.below(kPlayers - 1)) % kPlayers;
  Tribute tribute(winner, payer, !Rules::same_side(winner, payer) && random.one_in(2), state.level);
  if (tribute.is_resisted(state.hands)) return state;
  while (!tribute.is_over())
    tribute.play(cheapest_card(tribute, state.hands[tribute.turn()]), state);
  return state;
}

std::optional<Move> greedy_unless(const World& world, int learner) {
  if (Rules::same_side(world.turn(), learner)) return std::nullopt;
  return Engine::greedy_move(world);
}

}  // namespace

const net::Networks& built_in_networks() {
  static const auto* networks = new net::Networks(load_weights({}, net::built_in_weights(kName)));
  return *networks;
}

net::Networks load_weights(const Rules&, std::string_view bytes) {
  return net::read_weights(purpose(), bytes);
}

std::unique_ptr<Trainer> make_trainer(const Rules& given, const TrainingRun& whole_run) {
  constexpr int kRarity = 16, kForgetsOneIn = 8;
  const Rules rules = whole_run.mixed ? Rules{Rules::kRandomLevel} : given;
  const auto next_deal = [rules](Random& random) {
    World world{training_deal(rules, random)};
    world.recall.known = !random.one_in(kForgetsOneIn);
    return world;
  };
  const auto open = [rules](Policies<State>, Random& random) {
    return Outset<State>{training_deal(rules, random)};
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

}  // namespace shangyou::guandan
