#pragma once

#include "shangyou/climbing/solver/node.hpp"

namespace shangyou::climbing {

// Moves that need no search, because the same move from a lower group is at least as good.
//
// Take two free groups of one size, at ranks a < b, and a move that uses b but not a. Swapping
// them leaves a hand of the same shape, so under every option only the standing can differ:
// - If the move uses all of b, the mover keeps b in place of a. That can only hurt where a teammate
//   could have beaten a but not b, so no teammate may hold a rank in (a, b].
// - If b is also the body, the play on the table becomes lower. So a must still beat the last play,
//   and no opponent may have an answer in (a, b].
// - If the move splits b, the two must be twins: nobody else holds any rank in [a, b].
class Redundancy {
 public:
  template <int N>
  SHANGYOU_INLINE Redundancy(const Rules& rules, const Node<N>& node, Ranks free)
      : hand_(node.mover()), free_(free) {
    const int seat = node.turns.turn;
    for (int mate = 1; seat && mate < N; ++mate)
      if (mate != seat) mates_ |= ranks_in(node.hands[mate]);
    node.each_opponent(seat, [&](Hand rival) {
      // With jokers to fill it up, one card of a rank may answer a set of any size.
      const Ranks any = ranks_in(rival);
      opponents_[0] |= any;
      for (int width = 2; width <= 4; ++width)
        opponents_[width - 1] |= rules.plays_sets() ? any : at_least(rival, width);
    });
    if (!node.turns.leading()) too_low_ = ~above(node.turns.top.rank);
  }

  SHANGYOU_INLINE bool covers(const Move& move) const {
    const Ranks used = ranks_in(move.cards);
    for (Ranks ranks = used & free_; ranks; ranks &= ranks - 1) {
      const Ranks high = lowest_bit(ranks);
      const int rank = lowest_rank(high), copies = count(hand_, rank);
      const Ranks lower = free_ & ~used & (high - 1) & ~ranks_in(hand_ ^ copies * kAllRanks);
      if (!lower) continue;
      const Ranks low = bit(highest_index(lower)), between = 2 * (high - low);
      const bool body = rank == move.rank;
      if (body && (low & too_low_)) continue;
      if (count(move.cards, rank) < copies) {
        if (!((mates_ | opponents_[0]) & (between | low))) return true;
      } else if (!((mates_ | (body ? opponents_[std::min(copies, 4) - 1] : 0)) & between)) {
        return true;
      }
    }
    return false;
  }

 private:
  Hand hand_;
  Ranks free_, mates_ = 0, too_low_ = 0;
  std::array<Ranks, 4> opponents_{};  // the ranks at which they can answer each width
};

}  // namespace shangyou::climbing
