#include "shangyou/climbing/bots/expert.hpp"

#include "shangyou/climbing/bots/certain_win.hpp"
#include "shangyou/climbing/bots/greedy.hpp"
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
                                .last_entropy = 0.02f,
                                .lambda = 0.6f,
                                .explore_one_in = 10};

net::Purpose purpose_of(const Rules& rules) {
  if (rules.plays_sets()) return {name_of(rules), SetModel::kActor, SetModel::kCritic};
  return {name_of(rules), PatternModel::kActor, PatternModel::kCritic};
}

// Read when first needed, and never freed, since a thread may still be playing at exit.
template <Variant kVariant>
const net::Networks& built_in() {
  constexpr Rules kRules{.variant = kVariant};
  static const auto* networks =
      new net::Networks(load_weights(kRules, net::built_in_weights(name_of(kRules))));
  return *networks;
}

const net::Networks& built_in(Variant variant) {
  if (variant == Variant::kPuke) return built_in<Variant::kPuke>();
  return variant == Variant::kDouDizhu ? built_in<Variant::kDouDizhu>()
                                       : built_in<Variant::kZhengShangYou>();
}

template <class M>
Expert<M> built_in_expert(const Rules& rules) {
  const auto& [actor, critic] = built_in(rules.variant);
  return {actor, critic};
}

template <class M>
std::span<const Scored<Move>> scores_by(const World& world) {
  Expert<M> expert = built_in_expert<M>(world.rules);
  const auto score = [&] {
    auto actor = M::actor(world);
    return std::span(expert.score(actor));
  };
  if constexpr (std::same_as<M, PatternModel>) return run_hot(score);
  return score();
}

template <class M>
Outlook outlook_by(World& world, int seat, const Move& move, int horizon) {
  const int viewpoint = M::viewpoint(world, seat);
  M::play(world, move);
  // The critic has learned a viewpoint's positions only from just after its own choices.
  bool chose_last = true;
  while (!M::result(world, viewpoint) && (horizon-- > 0 || !M::is_leaf(world) || !chose_last)) {
    if (M::is_leaf(world)) chose_last = M::viewpoint(world, world.turn()) == viewpoint;
    M::play(world, expert_move(View(world, world.turn()), world.recall));
  }
  const Forecast forecast = built_in_expert<M>(world.rules).forecast(world, viewpoint);
  const auto [first, ahead] = forecast;
  const double win = seat == viewpoint ? first : 1 - first;
  const int raises = world.bombs + (world.is_over() && world.is_spring());
  const bool staked = world.rules.variant == Variant::kDouDizhu;
  return {.win = win,
          .score = world.players() - ahead * (world.players() - 1),
          .utility = M::utility(world, forecast, seat),
          .payoff = staked ? (2 * win - 1) * Stake::of(world.rules, seat).raised(raises) : 0};
}

}  // namespace

Move expert_move(const View& view, const Recall& recall, const net::Networks* networks) {
  if (!view.turns.leading() && !can_beat(view.rules, view.hand, view.turns.top)) return {};
  if (const auto move = certain_win(view)) return *move;
  const auto& [actor, critic] = networks ? *networks : built_in(view.rules.variant);
  if (view.rules.plays_sets()) return Expert<SetModel>(actor, critic).choose({view, recall});
  Expert<PatternModel> expert(actor, critic);
  return run_hot([&] { return expert.choose({view, recall}); });
}

std::span<const Scored<Move>> Judge::scores(const World& world) {
  return world.rules.plays_sets() ? scores_by<SetModel>(world) : scores_by<PatternModel>(world);
}

std::optional<Move> Judge::certain_win(const World& world) {
  return climbing::certain_win(View(world, world.turn()));
}

Outlook Judge::outlook(World world, int seat, const Move& move, int horizon) {
  return world.rules.plays_sets() ? outlook_by<SetModel>(world, seat, move, horizon)
                                  : outlook_by<PatternModel>(world, seat, move, horizon);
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
  SelfPlay<PatternModel>::Sparring sparring;
  if (rules.variant == Variant::kZhengShangYou)
    sparring = [](const World& world, int learner) -> std::optional<Move> {
      if (world.turn() == learner) return std::nullopt;
      return greedy_move(View(world, world.turn()));
    };
  return std::make_unique<SelfPlay<PatternModel>>(purpose_of(rules), run, kPlan, next_deal,
                                                  sparring);
}

}  // namespace shangyou::climbing
