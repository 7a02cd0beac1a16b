#pragma once

#include "shangyou/shengji/solver/node.hpp"

namespace shangyou::shengji {

// A leader whose every move fails must have no other throw wherever the proof is used.
template <int N>
Faces throw_marks(const Round& round, const Node<N>& node) {
  Faces marks = 0;
  const Faces others = node.leading() && round.rules.throws ? node.others() : 0;
  for (int index = 0; index < kSuits && others; ++index)
    if (const Faces suit = round.order.suit_faces(index);
        others & suit && popcount(node.mover().faces() & suit) > 1)
      marks |= highest_bit(others & suit);
  return marks;
}

// The last two tricks are quicker to play out than to look up or to order. Sets `marks`.
//
// Claim. With two cards, a leader's moves are either card, or both if they are a pair or a throw
// that stands. A follower of two cards has no choice, and a follower of one plays any card of the
// suit, or else either card. It assumes that followers choose freely, and that a last trick of one
// card doubles the kitty.
//
// Example. A leader with AH KH tries the throw, the KH and the AH. With AH 3H, while another seat
// holds the KH, the throw would fail, and it tries only the singles.
template <int N>
SHANGYOU_NOINLINE bool play_last_two_tricks(const Round& round, const Node<N>& node, Faces& marks) {
  const Cards hand = node.mover();
  // Step 1. The last trick is forced, and is played only if it can change the answer.
  if (node.leading() && hand.size() < 2) {
    Node<N> last = node;
    marks = node.decisive;
    if (hand && node.need > 0 && node.need <= node.left + 2 * round.kitty)
      for (int seat = 0; seat < N; ++seat) last.play(round, last.mover());
    marks |= last.decisive;
    return last.need <= 0;
  }

  const bool wanted = node.attacks();
  Faces failures = 0;
  const auto works = [&](Cards move) {
    Node<N> next = node;
    next.play(round, move);
    if (play_last_two_tricks(round, next, marks) == wanted) return true;
    failures |= marks;
    return false;
  };
  // Step 2. Both cards at once.
  if (node.trick.shape.size == 2) return works(hand) == wanted;
  const Order& order = round.order;
  if (node.leading() && order.one_suit(hand.faces()) &&
      (hand.pairs() ||
       (round.rules.throws && Rivals(order, node.hands, node.turn)
                                  .allow(order.suit_faces(order.suit_of(hand.low)), hand))) &&
      works(hand))
    return wanted;
  // Step 3. Each card alone.
  const Faces suited = hand.faces() & node.trick.suit;
  for (Faces left = suited ? suited : hand.faces(); left; left &= left - 1)
    if (works(Cards::of(lowest_bit(left)))) return wanted;
  marks = failures | throw_marks(round, node);
  return !wanted;
}

}  // namespace shangyou::shengji
