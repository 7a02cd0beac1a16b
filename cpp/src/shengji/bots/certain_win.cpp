#include "shangyou/shengji/bots/certain_win.hpp"

#include "shangyou/shengji/bots/candidates.hpp"
#include "shangyou/shengji/bots/features.hpp"
#include "shangyou/shengji/bots/world.hpp"
#include "shangyou/shengji/scoring.hpp"
#include "shangyou/shengji/solver/assumptions.hpp"

// Claim. A play clinches the round if its trick's points decide the round, and if the mover's side
// is sure to take that trick: no opponent still to play may hold a higher play or a ruff, among the
// unseen cards and after what its follows have proved it to lack.
//
// It assumes that the sides alternate and that no card is wild, and finds nothing under other
// rules.
//
// Example. The attackers have 75 points and need 80. The last to play is an attacker with KH 3H,
// and the best on the table is the QH. The KH takes the trick with its own 10 points, and so
// clinches.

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
  // The defenders are sure once all the points that are left could not take the attackers over.
  const int unseen = order.points(view.unseen());
  // Points in the kitty could still be multiplied.
  if (view.buried && (view.seat == view.dealer ? order.points(view.kitty) : unseen)) return false;
  const Points most = view.points + view.trick.points + order.points(view.hand) + unseen;
  return !holds_against(most) && holds_against(most - stake);
}

bool surely_takes(const View& view, Move move) {
  const Order& order = view.order;
  // Step 1. The mover's side must hold the trick after the move.
  Trick trick = view.leading() ? Trick::led(order, view.seat, move) : view.trick;
  if (!view.leading()) trick.follow(view.rules, order, view.seat, move);
  if (!Rules::same_side(trick.winner, view.seat)) return false;

  // Step 2. Find the unseen faces that could head a higher play of the same suit.
  const Cards unseen = view.unseen();
  const Faces best = lowest_bit(order.faces_on(bit(trick.strength)));
  const int suit = order.suit_of(best),
            width = trick.shape.is_throw() ? 1 : trick.shape.first.width;
  const bool unbeatable_throw = trick.shape.is_throw() && best & trick.suit;
  const Faces higher =
      unbeatable_throw
          ? 0
          : unseen.at_least(width) & features::higher_faces(order, order.suit_faces(suit), best);

  // Step 3. Each opponent still to play must be known to lack those, and any ruff.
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
  constexpr unsigned kNeeded = kSidesAlternate | kNoWildCards;
  return decides(view, view.order.points(move)) && surely_takes(view, move) &&
         (assumptions_of(view.rules) & kNeeded) == kNeeded;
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
