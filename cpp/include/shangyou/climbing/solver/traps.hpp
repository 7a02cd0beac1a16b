#pragma once

#include <limits>

#include "shangyou/climbing/solver/sure_win.hpp"

namespace shangyou::climbing {

// Plays that need no search, because an opponent can take them and then surely win. The proof is
// made once, against the mover's whole hand: fewer cards can only beat less. The mover must have no
// teammate, who could step in first.
class Traps {
 public:
  template <int N>
  SHANGYOU_INLINE Traps(const Rules& rules, const Node<N>& node, Decompositions& decompositions)
      : cards_(size(node.mover())) {
    if (rules.plays_sets() || node.outs_to_lose > 1 || (N > 2 && !node.solo_moves())) return;
    for (int seat = 0; seat < N; ++seat) {
      const Hand hand = node.hands[seat];
      if (seat == node.turns.turn || !hand || node.turns.locked & seat_bit(seat)) continue;
      const Opposition<N> mover(rules, node, seat);
      if (!mover.tame()) return;
      for (const Pattern pattern : {kSingle, kPair})
        if (const int width = kBodyWidth[pattern];
            node.turns.leading() || node.turns.top.pattern == pattern)
          floors_[pattern] = std::max(
              floors_[pattern], mover.sure_answer(width, above(0), cards_ - width, decompositions));
      if (const Hand bomb = lowest_bomb(rules, hand))
        after_bomb_ = std::min(after_bomb_, mover.exposure(decompositions[hand - bomb]));
    }
  }

  SHANGYOU_INLINE bool catches(const Move& move) const {
    return (move.pattern <= kPair && move.rank < floors_[move.pattern]) ||
           after_bomb_ < cards_ - size(move.cards);
  }

 private:
  int cards_;
  // The least exposure of an opponent that has bombed. A Puke hand can be larger than one deck.
  int after_bomb_ = std::numeric_limits<int>::max();
  std::array<int, 2> floors_{};  // singles and pairs below these ranks are caught
};

}  // namespace shangyou::climbing
