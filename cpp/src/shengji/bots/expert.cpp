#include "shangyou/shengji/bots/expert.hpp"

#include "shangyou/infer/belief.hpp"
#include "shangyou/shengji/bots/certain_win.hpp"
#include "shangyou/shengji/bots/evidence.hpp"
#include "shangyou/shengji/bots/model.hpp"

namespace shangyou::shengji {
namespace {

const net::Networks& given_or_built_in(const net::Networks* networks) {
  return networks ? *networks : built_in_networks();
}

// They are valid until the next call on this thread.
std::span<const Scored<Move>> scores_of(ActorFeatures&& features, const net::Networks* networks) {
  return Expert<Model>(given_or_built_in(networks)).score(features);
}

}  // namespace

Cards expert_bid(const Auction& auction, Cards hand, std::optional<int> dealer,
                 const net::Networks* networks) {
  return best_scored(scores_of(ActorFeatures(NamingView{auction, hand, dealer}), networks));
}

Cards expert_burial(View view, const net::Networks* networks) {
  while (is_burying(view, view.hand)) {
    const Cards card = expert_move(view, {}, networks);
    view.hand -= card;
    view.kitty += card;
  }
  return view.kitty;
}

Move expert_move(const View& view, const Recall& recall, const net::Networks* networks) {
  return clinching_or(view, best_scored(scores_of(ActorFeatures(view, recall), networks)));
}

std::span<const Scored<Move>> expert_scores(const View& view, const Recall& recall,
                                            const net::Networks* networks) {
  const auto scores = scores_of(ActorFeatures(view, recall), networks);
  return with_choice_on_top(scores, clinching_or(view, best_scored(scores)));
}

std::span<const Scored<Move>> bid_scores(const Auction& auction, Cards hand,
                                         std::optional<int> dealer, const net::Networks* networks) {
  const auto scores = scores_of(ActorFeatures(NamingView{auction, hand, dealer}), networks);
  return with_choice_on_top(scores, best_scored(scores));
}

std::span<const Scored<Move>> Judge::scores(const View& view, const Recall& recall) const {
  return scores_of(ActorFeatures(view, recall), networks);
}

std::optional<Move> Judge::certain_win(const View& view, const Recall& recall) const {
  const Move move = expert_move(view, recall, networks);
  return clinches(view, move) ? std::optional(move) : std::nullopt;
}

Outlook Judge::outlook(World world, int seat, Move move, int horizon) const {
  world.play_any(move);
  while (world.naming) world.play_any(best_scored(scores_of(Model::actor(world), networks)));
  while (!world.is_over() && (horizon-- > 0 || !Model::is_leaf(world)))
    world.play_any(expert_move(View(world, world.turn()), world.recall, networks));
  const Forecast forecast = Expert<Model>(given_or_built_in(networks)).forecast(world, 0);
  const double taken_over = Model::chance_to_take_over(world, forecast);
  return {.win = world.attacks(seat) ? taken_over : 1 - taken_over,
          .score = world.is_over() ? world.points : std::max<double>(forecast[0], world.points),
          .utility = Model::utility(world, world, forecast, seat),
          .foreseen = !world.is_over()};
}

std::shared_ptr<const Worlds<State>> believed_worlds(const View& view,
                                                     const net::Networks* networks) {
  return std::make_shared<Belief<Evidence>>(view, given_or_built_in(networks).belief);
}

}  // namespace shangyou::shengji
