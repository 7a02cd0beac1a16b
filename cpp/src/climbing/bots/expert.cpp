#include "shangyou/climbing/bots/expert.hpp"

#include "shangyou/climbing/bots/certain_win.hpp"
#include "shangyou/climbing/bots/evidence.hpp"
#include "shangyou/climbing/bots/model.hpp"
#include "shangyou/climbing/bots/open_ending.hpp"
#include "shangyou/climbing/bots/specialities.hpp"
#include "shangyou/infer/sifted_belief.hpp"

namespace shangyou::climbing {
namespace {

const net::Networks& given_or_built_in(const net::Networks* networks, const Rules& rules) {
  return networks ? *networks : built_in_networks(rules);
}

// They are valid until the next call on this thread.
std::span<const Scored<Move>> scores_of(const View& view, const Recall& recall,
                                        const net::Networks* given,
                                        std::optional<Scope> with_shortlist = {}) {
  const net::Networks& networks = given_or_built_in(given, view.rules);
  if (view.rules.plays_sets()) {
    SetModel::Actor actor(view, recall);
    return Expert<SetModel>(networks).score(actor);
  }
  Expert<PatternModel> expert(networks);
  return run_hot([&] {
    PatternModel::Actor actor(view, recall);
    const float least_chance = speciality_of(view.rules).least_chance;
    return std::span(with_shortlist ? expert.score(actor, least_chance, *with_shortlist)
                                    : expert.score(actor));
  });
}

template <class M>
Outlook outlook_by(World& world, int seat, const Move& move, int horizon, bool to_the_end,
                   const net::Networks& networks) {
  const int viewpoint = M::viewpoint(world, seat);
  const PublicState root = world;
  M::play(world, move);
  play_to_horizon<M>(
      world, viewpoint, horizon,
      [&] { return to_the_end ? world.is_over() : M::result(world, viewpoint).has_value(); },
      [&] { return expert_move(View(world, world.turn()), world.recall, &networks); });
  const Forecast forecast = Expert<M>(networks).forecast(world, viewpoint);
  const float first = forecast[0], ahead = forecast[1], staked = forecast[2];
  const float payoff = seat == viewpoint ? staked * (world.players() - 1) : -staked;
  return {.win = seat == viewpoint ? first : 1 - first,
          .score = world.players() - ahead * (world.players() - 1),
          .utility = M::utility(root, world, forecast, seat),
          .payoff = world.is_over() ? world.payoff(seat) : payoff,
          .foreseen = !M::result(world, viewpoint)};
}

// It asks for the scores only if the network has a say.
template <class Scores>
Move choice_of(const View& view, Scores scores_if_needed) {
  if (!view.turns.leading() && !can_beat(view.rules, view.hand, view.turns.top)) return {};
  const std::optional<Move> certain = certain_win(view);
  if (certain && !view.rules.has_stake()) return *certain;
  const std::optional<OpenEnding> ending = OpenEnding::of(view);
  if (certain && !ending) return *certain;
  const auto scores = scores_if_needed();
  if (ending) {
    auto liked = best_first(scores);
    std::erase_if(liked, std::not_fn(&Scored<Move>::shortlisted));
    if (const auto exact = ending->best_move(liked)) return *exact;
  }
  const auto merit = [](const Scored<Move>& scored) {
    return scored.shortlisted ? scored.score : INT32_MIN;
  };
  return std::ranges::max_element(scores, {}, merit)->move;
}

}  // namespace

Move expert_move(const View& view, const Recall& recall, const net::Networks* networks) {
  return choice_of(view, [&] { return scores_of(view, recall, networks, Scope::kShortlist); });
}

std::span<const Scored<Move>> expert_scores(const View& view, const Recall& recall,
                                            const net::Networks* networks) {
  static constexpr Scored<Move> kOnlyThePass[1]{};
  if (!view.turns.leading() && !can_beat(view.rules, view.hand, view.turns.top))
    return kOnlyThePass;
  std::span<const Scored<Move>> scores;
  const Move chosen =
      choice_of(view, [&] { return scores = scores_of(view, recall, networks, Scope::kAll); });
  if (scores.empty()) scores = scores_of(view, recall, networks);
  return with_choice_on_top(scores, chosen);
}

std::span<const Scored<Move>> Judge::scores(const View& view, const Recall& recall) const {
  return scores_of(view, recall, networks);
}

std::optional<Move> Judge::certain_win(const View& view, const Recall&) const {
  return climbing::certain_win(view);
}

Outlook Judge::outlook(World world, int seat, const Move& move, int horizon) const {
  if (stops_at_a_win) world.rules.play_on = false;
  const net::Networks& own = given_or_built_in(networks, world.rules);
  return world.rules.plays_sets()
             ? outlook_by<SetModel>(world, seat, move, horizon, plays_to_the_end, own)
             : outlook_by<PatternModel>(world, seat, move, horizon, plays_to_the_end, own);
}

std::shared_ptr<const Worlds<State>> believed_worlds(const View& view,
                                                     const net::Networks* networks) {
  const net::Network& network = given_or_built_in(networks, view.rules).belief;
  if (view.rules.plays_sets()) return std::make_shared<Belief<Evidence>>(view, network);
  return std::make_shared<SiftedBelief<PatternEvidence>>(view, network);
}

}  // namespace shangyou::climbing
