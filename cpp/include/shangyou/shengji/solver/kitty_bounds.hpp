#pragma once

#include <algorithm>
#include <optional>

#include "shangyou/shengji/solver/node.hpp"

// Bounds on the kitty, from who can win the last trick and how many cards it can have. Each is
// what one side can force by leading only singles, so it holds under every option.

namespace shangyou::shengji {

// The largest kitty factor of a last trick led by `side` that holds a pair or more than `ruffed`
// cards of a plain suit; 0 if there is no such trick.
template <int N>
Points greatest_long_lead(const Round& round, const Node<N>& node, int side, int ruffed,
                          bool trumps_stand) {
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

// A side's hold on the last trick: one of its seats has the top trump as a single, and more trumps
// than any opponent. That seat throws its plain cards first and keeps the top trump to the end.
// It still has `spare` trumps however many are drawn, so it ruffs any lead of that many singles.
// If its own side is forced to draw them, the opponents' trumps run out first.
struct Hold {
  Faces top = 0;
  int spare = 0;
};

template <int N>
Hold hold_of(const Round& round, const Node<N>& node, int side) {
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
  if (node.need > node.left) {
    if (!round.kitty) return false;
    const Hold hold = hold_of(round, node, 0);
    const Points factor = std::max<Points>(
        hold.spare ? 0 : 2, greatest_long_lead(round, node, 1, hold.spare, !hold.spare));
    if (node.need > node.left + round.kitty * factor) {
      marks |= hold.top;
      return false;
    }
  }
  if (node.need <= 2 * round.kitty)
    if (const Hold hold = hold_of(round, node, 1);
        hold.spare && !greatest_long_lead(round, node, 0, hold.spare, false)) {
      marks |= hold.top;
      return true;
    }
  return std::nullopt;
}

}  // namespace shangyou::shengji
