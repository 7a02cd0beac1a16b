#pragma once

#include "shangyou/shengji/cards.hpp"

// Sets of cards in dictionary order, built a card at a time from the lowest face up. A guide is
// shown each beginning and the cards that may still be added, and says what to do with it.

namespace shangyou::shengji {

struct Verdict {
  bool is_move = false;
  bool may_grow = false;
};

// Visits the moves that add some of `rest` to `chosen`, until `visit` returns false.
template <class Guide, class Visit>
SHANGYOU_NOINLINE bool walk(Cards chosen, Cards rest, const Guide& guide, Visit& visit) {
  while (rest) {
    const Cards card = Cards::of(lowest_bit(rest.faces()));
    const Cards longer = chosen + card, left = rest - card;
    const Verdict verdict = guide(longer, left);
    if (verdict.is_move && !visit(longer)) return false;
    if (verdict.may_grow && !walk(longer, left, guide, visit)) return false;
    rest = rest & ~card.low;
  }
  return true;
}

// The part of the same walk that comes after the move `chosen + path`.
template <class Guide, class Visit>
SHANGYOU_NOINLINE bool walk_after(Cards chosen, Cards rest, Cards path, const Guide& guide,
                                  Visit& visit) {
  if (!path) return walk(chosen, rest, guide, visit);
  const Cards card = Cards::of(lowest_bit(path.faces())), later = rest & above(card.low);
  return walk_after(chosen + card, later + (rest & card.low) - card, path - card, guide, visit) &&
         walk(chosen, later, guide, visit);
}

}  // namespace shangyou::shengji
