#include "shangyou/guandan/bots/expert.hpp"

#include "shangyou/guandan/bots/evidence.hpp"
#include "shangyou/guandan/bots/model.hpp"
#include "shangyou/guandan/solver/prover.hpp"
#include "shangyou/infer/proven_move.hpp"
#include "shangyou/infer/sifted_belief.hpp"

namespace shangyou::guandan {
namespace {

const net::Networks& given_or_built_in(const net::Networks* networks) {
  return networks ? *networks : built_in_networks();
}

// They are valid until the next call on this thread.
const std::vector<Scored<Move>>& scores_of(const View& view, const Recall& recall,
                                           const net::Networks* networks) {
  ActorFeatures actor(view, recall);
  return Expert<Model>(given_or_built_in(networks)).score(actor);
}

// The state, if the unseen cards are all in one hand and there are few enough to solve at once.
std::optional<State> open_ending(const View& view) {
  constexpr int kMostCards = 16;
  const Cards unseen = view.unseen();
  if (popcount(view.turns.live) > 2 || view.hand.size() + unseen.size() > kMostCards)
    return std::nullopt;
  const int other = next_seat(view.turns.live, view.seat);
  if (view.sizes[other] != unseen.size()) return std::nullopt;
  State state = view.own_part();
  state.hands[other] = unseen;
  return state;
}

Move choice_of(const View& view, std::span<const Scored<Move>> scores) {
  if (const std::optional<State> ending = open_ending(view)) {
    const Goal goal = Goal::of(view.seat, Objective::kPayoff);
    const auto is_a_gain = [&](int score) {
      return goal.value({score, score}).low > goal.value(goal.range(*ending)).low;
    };
    if (const auto exact = best_proven_move<Prover>(*ending, goal, best_first(scores), is_a_gain))
      return view.named(*exact);
  }
  return view.named(best_scored(scores));
}

}  // namespace

Move expert_move(const View& view, const Recall& recall, const net::Networks* networks) {
  // Most turns are forced passes, which need no plan of the hand.
  if (!view.plays_of(view.hand).any()) return {};
  return choice_of(view, scores_of(view, recall, networks));
}

std::span<const Scored<Move>> expert_scores(const View& view, const Recall& recall,
                                            const net::Networks* networks) {
  const auto scores = Judge{networks}.scores(view, recall);
  return with_choice_on_top(scores, choice_of(view, scores));
}

std::span<const Scored<Move>> Judge::scores(const View& view, const Recall& recall) const {
  thread_local std::vector<Scored<Move>> named;
  named = scores_of(view, recall, networks);
  for (Scored<Move>& scored : named) scored.move = view.named(scored.move);
  return named;
}

std::optional<Move> Judge::certain_win(const View& view, const Recall&) const {
  return view.finished ? std::nullopt : as_one_play(view.hand, view.level, view.turns.top);
}

Outlook Judge::outlook(World world, int seat, const Move& move, int horizon) const {
  const PublicState root = world;
  Model::play(world, move);
  play_to_horizon<Model>(
      world, seat, horizon, [&] { return world.is_over(); },
      [&] { return expert_move(View(world, world.turn()), world.recall, networks); });
  const Forecast forecast = Expert<Model>(given_or_built_in(networks)).forecast(world, seat);
  return {.win = forecast[Model::kWin],
          .score = Model::payoff(forecast),
          .utility = Model::utility(root, world, forecast, seat),
          .foreseen = !world.is_over()};
}

std::shared_ptr<const Worlds<State>> believed_worlds(const View& view,
                                                     const net::Networks* networks) {
  return std::make_shared<SiftedBelief<Evidence>>(view, given_or_built_in(networks).belief);
}

}  // namespace shangyou::guandan
