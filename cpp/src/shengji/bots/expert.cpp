#include "shangyou/shengji/bots/expert.hpp"

#include "shangyou/shengji/bots/model.hpp"
#include "shangyou/sim/self_play.hpp"

namespace shangyou::shengji {
namespace {

constexpr Hyperparameters kPlan{.batch = 1024,
                                .actor_rate = 3e-3f,
                                .critic_rate = 2e-3f,
                                .first_entropy = 0.03f,
                                .last_entropy = 0.01f};

net::Purpose purpose() { return {"shengji", Model::kActor, Model::kCritic}; }

const net::Networks& built_in() {
  static const net::Networks networks =
      net::read_weights(purpose(), net::built_in_weights(purpose().name));
  return networks;
}

Cards best_move(ActorFeatures features, const net::Networks* networks) {
  const auto& [actor, critic] = networks ? *networks : built_in();
  return Expert<Model>(actor, critic).choose(std::move(features));
}

}  // namespace

Cards expert_bid(const Auction& auction, Cards hand, std::optional<int> dealer,
                 const net::Networks* networks) {
  return best_move(ActorFeatures(NamingView{auction, hand, dealer}), networks);
}

Cards expert_burial(View view, const net::Networks* networks) {
  while (is_burying(view, view.hand)) {
    const Cards card = expert_move(view, networks);
    view.hand -= card;
    view.kitty += card;
  }
  return view.kitty;
}

Move expert_move(const View& view, const net::Networks* networks) {
  return best_move(ActorFeatures(view), networks);
}

net::Networks load_weights(const Rules&, std::string_view bytes) {
  return net::read_weights(purpose(), bytes);
}

std::unique_ptr<Trainer> make_trainer(const Rules& rules, const TrainingRun& run) {
  return std::make_unique<SelfPlay<Model>>(
      purpose(), run, kPlan, [rules, mixed = run.afresh](Random& random) {
        return training_deal(mixed ? mixed_rules(random) : rules, random);
      });
}

}  // namespace shangyou::shengji
