#pragma once

#include <algorithm>
#include <optional>

#include "shangyou/shengji/solver/node.hpp"

// Bounds on the kitty, from who can win the last trick and how many cards it can have.
//
// Claim. A side has *trump control* if one of its seats has, as a single, a trump above all the
// opponents', and more trumps than any one of them. That seat discards its plain cards first, leads
// only singles, and keeps the top trump to the end. However many trumps are drawn it still has its
// `spare` ones, so it ruffs any lead of that many singles. If its own side is forced to draw them,
// the opponents' trumps run out first. So it wins the last trick, unless that is led as a pair or
// as a throw of more than `spare` cards.
//
// It assumes that followers choose freely, and that a last trick of one card doubles the kitty.
//
// Example. Spades are trumps, and the kitty has 10 points. The dealer leads with R 3S 4H, its
// partner holds 7H 7D 7C, and the attackers hold 4S 5H 6D and 5S 8D 9C. The dealer has control, and
// no attacker has two cards of a suit. So the attackers cannot get more than the 10 points in the
// hands.

namespace shangyou::shengji {

// The largest kitty factor of a last trick led by `side` that holds a pair or more than `ruffed`
// cards of a plain suit; 0 if there is no such trick.
template <int N>
SHANGYOU_NOINLINE Points greatest_long_lead(const Round& round, const Node<N>& node, int side,
                                            int ruffed, bool trumps_stand) {
  const int cards = node.mover().size();
  Points factor = 0;
  for (int seat = side; seat < N; seat += kSides)
    for (int suit = 0; suit < kSuits; ++suit) {
      const Cards held = node.hands[seat] & round.order.suit_faces(suit);
      const int size = std::min(held.size(), cards - (seat != node.turn || held != node.mover()));
      if (size < 2 || !(held.pairs() || (size > ruffed && (suit != kTrumps || trumps_stand))))
        continue;
      Shape shape = shape_of(round.order, held);
      shape.size = size;
      factor = std::max(factor, kitty_factor(round.rules, shape));
    }
  return factor;
}

struct TrumpControl {
  Faces top = 0;  // the trump that is kept, if its rank matters
  int spare = 0;  // 0 if the side has no control
};

template <int N>
TrumpControl trump_control(const Round& round, const Node<N>& node, int side) {
  const Faces trumps = round.order.trumps();
  Faces theirs = 0;
  int longest = 0;
  for (int seat = side_of(side + 1); seat < N; seat += kSides) {
    theirs |= node.hands[seat].faces();
    longest = std::max(longest, (node.hands[seat] & trumps).size());
  }
  theirs &= trumps;
  const Faces tops =
      trumps &
      ~up_to_highest(theirs & round.order.equals() ? theirs | round.order.equals() : theirs);
  for (int seat = side; seat < N; seat += kSides) {
    const Cards held = node.hands[seat] & trumps;
    if (const Faces mine = held.low & ~held.high & tops; mine && held.size() > longest)
      return {theirs ? highest_bit(mine) : 0, held.size() - longest};
  }
  return {};
}

// The answer at a lead if the kitty's bounds settle it. Adds to `marks` what that relies on.
template <int N>
std::optional<bool> settled_by_kitty(const Round& round, const Node<N>& node, Faces& marks) {
  // Step 1. If the attackers need the kitty, bound what the defenders must let them have of it.
  if (node.need > node.left) {
    if (!round.kitty) return false;
    const TrumpControl control = trump_control(round, node, kDefenders);
    const Points factor = std::max<Points>(
        control.spare ? 0 : 2,
        greatest_long_lead(round, node, kAttackers, control.spare, !control.spare));
    if (node.need > node.left + round.kitty * factor) {
      marks |= control.top;
      return false;
    }
  }
  // Step 2. If the doubled kitty is enough for them, see whether they are sure of the last trick.
  if (node.need <= 2 * round.kitty)
    if (const TrumpControl control = trump_control(round, node, kAttackers);
        control.spare && !greatest_long_lead(round, node, kDefenders, control.spare, false)) {
      marks |= control.top;
      return true;
    }
  return std::nullopt;
}

}  // namespace shangyou::shengji
