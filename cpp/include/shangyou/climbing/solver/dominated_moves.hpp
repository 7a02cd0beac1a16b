#pragma once

#include "shangyou/climbing/solver/node.hpp"

// Dominated moves: those that need no search, because the same move from a lower group is at least
// as good.
//
// Claim. Take a move with n cards of rank b, not in a chain, and an unused free group of just n
// cards at a lower rank a. A hand that keeps the b's in place of the a's can copy whatever the
// other does, with higher cards. That can only hurt where a teammate could have beaten a but not b,
// so no teammate may hold a rank in (a, b]. If b is the move's body, no opponent may gain an answer
// either.
//
// It assumes that passing is free, that no card is wild, and in a pattern game that there is one
// deck.
//
// Example. 4 7 K leads against 9 A. The 7 is not searched: the 4 allows the same answers, and keeps
// a better hand. The K is searched, since the 9 cannot answer it. But if the A has already refuted
// the 4, it refutes the K too, which leaves a worse hand: that is `refuted_with`.

namespace shangyou::climbing {

// The ranks whose cards can stand in for others so. Kickers may not be both jokers, of the body's
// rank, or a trio next to a plane, and Puke's jokers and 3s have rules of their own.
SHANGYOU_INLINE Ranks stand_ins(const Rules& rules, Hand hand) {
  if (rules.plays_sets()) return kSetRanks;
  const Ranks trios = at_least(hand, 3);
  return ~(has_both_jokers(hand) * kJokers | at_least(hand, 4) | (trios & trios >> 4 ? trios : 0));
}

// The ranks from which n cards can be taken for that. With distinct kickers a split group gives two
// where a whole one gives one, so the group must go whole.
SHANGYOU_INLINE Ranks may_part_with(const Rules& rules, Hand hand, int cards) {
  return rules.kickers == KickerRule::kDistinct ? ~at_least(hand, cards + 1) : kAllRanks;
}

class DominatedMoves {
 public:
  template <int N>
  SHANGYOU_INLINE DominatedMoves(const Rules& rules, const Node<N>& node, Ranks free)
      : rules_(rules), hand_(node.mover()), free_(free), stand_ins_(stand_ins(rules, hand_)) {
    if (!free) return;
    const int seat = node.turns.turn;
    for (int mate = 1; seat && mate < N; ++mate)
      if (mate != seat) mates_ |= ranks_in(node.hands[mate]);
    node.each_opponent(seat, [&](int other) {
      const Hand rival = node.hands[other];
      // With jokers to fill it up, one card of a rank may answer a set of any size.
      const Ranks any = ranks_in(rival);
      opponents_[0] |= any;
      for (int width = 2; width <= 4; ++width)
        opponents_[width - 1] |= rules.plays_sets() ? any : at_least(rival, width);
    });
    if (!node.turns.leading()) too_low_ = ~above(node.to_beat().rank);
  }

  SHANGYOU_INLINE bool includes(const Move& move) const {
    if (!free_) return false;
    const Ranks used = ranks_in(move.cards), body = only(move.rank);
    const Ranks chain = move.pattern != kSet && move.length > 1 ? run(body, move.length) : 0;
    for (Ranks ranks = used & ~chain & stand_ins_; ranks; ranks &= ranks - 1) {
      const Ranks high = lowest_bit(ranks);
      const int rank = lowest_rank(high), taken = count(move.cards, rank),
                held = count(hand_, rank);
      const Ranks lower = free_ & ~used & (high - 1) & ~(high == body ? too_low_ : 0);
      if (!lower) continue;
      // Step 1. Could a whole lower group go instead, with no card in between that minds?
      const Ranks in_the_way = mates_ | (high == body ? opponents_[std::min(taken, 4) - 1] : 0);
      if (lower & groups_of(taken) & from_highest(in_the_way & (2 * high - 1)) &&
          high & may_part_with(rules_, hand_, taken))
        return true;
      // Step 2. If the move splits a free group, could it split a lower one of the same size? With
      // nobody else's card from one to the other, the two are interchangeable.
      if (taken < held && high & free_ &&
          lower & groups_of(held) & ~up_to_highest((mates_ | opponents_[0]) & (2 * high - 1)))
        return true;
    }
    return false;
  }

 private:
  static Ranks from_highest(Ranks ranks) { return ~(up_to_highest(ranks) >> 1); }
  Ranks groups_of(int cards) const { return ~ranks_in(hand_ ^ cards * kAllRanks); }

  const Rules& rules_;
  Hand hand_;
  Ranks free_, stand_ins_, mates_ = 0, too_low_ = 0;
  std::array<Ranks, 4> opponents_{};  // the ranks at which they can answer each width
};

// The ranks of the singles, pairs or trios that fail because `failed` did, to an opponent's
// `reply`: they leave a worse hand, and the reply still beats them. The mover has no teammate.
SHANGYOU_INLINE Ranks refuted_with(const Rules& rules, Hand hand, Ranks free, const Move& failed,
                                   const Move& reply) {
  if (failed.pattern > kTrio || cards_of(hand, only(failed.rank) & free) != failed.cards) return 0;
  return above(failed.rank) & stand_ins(rules, hand) &
         may_part_with(rules, hand, size(failed.cards)) &
         (reply.pattern == failed.pattern ? only(reply.rank) - 1 : kAllRanks);
}

}  // namespace shangyou::climbing
