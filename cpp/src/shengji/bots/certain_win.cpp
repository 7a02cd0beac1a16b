#include "shangyou/shengji/bots/certain_win.hpp"

#include "shangyou/shengji/bots/candidates.hpp"
#include "shangyou/shengji/bots/features.hpp"
#include "shangyou/shengji/bots/world.hpp"
#include "shangyou/shengji/scoring.hpp"

namespace shangyou::shengji {
namespace {

// Would the mover's side be sure of the round, if it took the trick with these points added?
bool decides(const View& view, int added) {
  const Order& order = view.order;
  const auto holds_against = [&](Points total) {
    return round_result(view.rules.decks, total).held;
  };
  const Points stake = view.trick.points + added;
  if (view.attacks(view.seat))
    return holds_against(view.points) && !holds_against(view.points + stake);
  const int unseen = order.points(view.unseen());
  // Points in the kitty could still be multiplied.
  if (view.buried && (view.seat == view.dealer ? order.points(view.kitty) : unseen)) return false;
  const Points most = view.points + view.trick.points + order.points(view.hand) + unseen;
  return !holds_against(most) && holds_against(most - stake);
}

bool surely_takes(const View& view, Move move) {
  const Order& order = view.order;
  Trick trick = view.leading() ? Trick::led(order, view.seat, move) : view.trick;
  if (!view.leading()) trick.follow(view.rules, order, view.seat, move);
  if (!Rules::same_side(trick.winner, view.seat)) return false;
  const Cards unseen = view.unseen();
  const Faces best = lowest_bit(order.faces_on(bit(trick.strength)));
  const int suit = order.suit_of(best),
            width = trick.shape.is_throw() ? 1 : trick.shape.first.width;
  const bool unbeatable_throw = trick.shape.is_throw() && best & trick.suit;
  const Faces higher =
      unbeatable_throw
          ? 0
          : unseen.at_least(width) & features::higher_faces(order, order.suit_faces(suit), best);
  for (int ahead = 1; ahead <= view.players() - trick.plays; ahead += kSides) {
    const int seat = (view.seat + ahead) % view.players();
    if (higher && !view.lacks(seat, suit, width)) return false;
    if (suit != kTrumps && unseen.at_least(width) & order.trumps() &&
        !view.lacks(seat, kTrumps, width))
      return false;
  }
  return true;
}

}  // namespace

bool clinches(const View& view, Move move) {
  return decides(view, view.order.points(move)) && surely_takes(view, move);
}

Move clinching_or(const View& view, Move intended) {
  const Order& order = view.order;
  constexpr int kMostOnACard = 10;
  const int held = order.points(view.hand);
  const int most = view.leading() ? held : std::min(held, kMostOnACard * view.trick.shape.size);
  if (!decides(view, most) || is_burying(view, view.hand) || clinches(view, intended))
    return intended;
  std::vector<Move> moves;
  list_candidates(view, moves);
  const auto found = std::ranges::find_if(moves, [&](Move move) { return clinches(view, move); });
  return found == moves.end() ? intended : *found;
}

}  // namespace shangyou::shengji
