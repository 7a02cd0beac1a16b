#include "shangyou/climbing/bots/expert.hpp"

#include "shangyou/climbing/bots/model.hpp"
#include "shangyou/sim/self_play.hpp"

namespace shangyou::climbing {
namespace {

using PatternModel = Model<PatternFeatures>;
using SetModel = Model<SetFeatures>;

constexpr Hyperparameters kPlan{.batch = 1024,
                                .actor_rate = 2e-3f,
                                .critic_rate = 2e-3f,
                                .first_entropy = 0.08f,
                                .last_entropy = 0.02f};

net::Purpose purpose_of(const Rules& rules) {
  if (rules.plays_sets()) return {name_of(rules), SetModel::kActor, SetModel::kCritic};
  return {name_of(rules), PatternModel::kActor, PatternModel::kCritic};
}

// Read when first needed.
template <Variant kVariant>
const net::Networks& built_in() {
  constexpr Rules kRules{.variant = kVariant};
  static const net::Networks networks =
      load_weights(kRules, net::built_in_weights(name_of(kRules)));
  return networks;
}

const net::Networks& built_in(Variant variant) {
  if (variant == Variant::kPuke) return built_in<Variant::kPuke>();
  return variant == Variant::kDouDizhu ? built_in<Variant::kDouDizhu>()
                                       : built_in<Variant::kZhengShangYou>();
}

}  // namespace

Move expert_move(const View& view, const Recall& recall, const net::Networks* networks) {
  if (!view.turns.leading() && !can_beat(view.rules, view.hand, view.turns.top)) return {};
  const auto& [actor, critic] = networks ? *networks : built_in(view.rules.variant);
  return view.rules.plays_sets() ? Expert<SetModel>(actor, critic).choose({view, recall})
                                 : Expert<PatternModel>(actor, critic).choose({view, recall});
}

net::Networks load_weights(const Rules& rules, std::string_view bytes) {
  return net::read_weights(purpose_of(rules), bytes);
}

std::unique_ptr<Trainer> make_trainer(const Rules& rules, const TrainingRun& run) {
  const auto next_deal = [rules, mixed = run.afresh](Random& random) {
    return training_deal(mixed ? mixed_rules(rules.variant, random) : rules, random);
  };
  if (rules.plays_sets())
    return std::make_unique<SelfPlay<SetModel>>(purpose_of(rules), run, kPlan, next_deal);
  return std::make_unique<SelfPlay<PatternModel>>(purpose_of(rules), run, kPlan, next_deal);
}

}  // namespace shangyou::climbing
