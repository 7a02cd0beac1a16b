#pragma once

#include <span>

#include "shangyou/search/proof.hpp"
#include "shangyou/shengji/solver/node.hpp"

// Moves that need no search because another is the same in effect. Both rules here concern only
// cards that are single in the hand, which can never be in a pair or a tractor. They assume that no
// card is wild, and that a follower's duty does not depend on a single's rank.

namespace shangyou::shengji {

// *Twins* are singles of one suit and the same points, with no card of another hand, nor the best
// on the table, between them or level with either.
//
// Claim. Twins win and lose the same tricks, so only the moves that play the lower first are
// needed.
//
// Example. A seat leads with 3H 4H 9H, and another holds the 6H. The 4H is skipped, as the twin of
// the 3H. The 9H is not, since it beats the 6H.
class Twins {
 public:
  Twins() = default;

  template <int N>
  SHANGYOU_INLINE Twins(const Round& round, const Node<N>& node, Faces playable) : upper_(0) {
    const Order& order = round.order;
    Faces in_between = node.others() | (node.leading() ? 0 : node.best);
    if (in_between & order.equals()) in_between |= order.equals();
    const Faces singles = node.mover().low & ~node.mover().high & playable & ~in_between;
    // A carry runs up from each single through the empty faces, and stops at the next or at a card
    // of another hand.
    const Faces open = kAllFaces & ~in_between, firsts = lowest_bit(order.trumps());
    kinds_ = {singles & ~round.point_faces(), singles & order.tens(), singles & order.fives()};
    for (const Faces kind : kinds_)
      upper_ |= (((kind << 1) & ~firsts) + (open & ~kind & ~(firsts >> 1))) & kind;
  }

  SHANGYOU_INLINE bool skips(Cards move) const {
    for (Faces left = move.low & upper_; left; left &= left - 1)
      if (!(move.low & lower_twin(lowest_bit(left)))) return true;
    return false;
  }

  // Twins must stay twins wherever the proof is used, so no pair of them may straddle the marks.
  Faces widen(const Order& order, Faces marks) const {
    for (Faces left = upper_ & at_or_above(order, marks); left;) {
      const Faces face = highest_bit(left), lower = lower_twin(face);
      marks |= lower;
      left = (left ^ face) | (lower & upper_);
    }
    return marks;
  }

 private:
  Faces lower_twin(Faces face) const {
    return highest_bit((face & kinds_[0]   ? kinds_[0]
                        : face & kinds_[1] ? kinds_[1]
                                           : kinds_[2]) &
                       (face - 1));
  }

  Faces upper_;  // the singles that have a lower twin
  std::array<Faces, 3> kinds_;
};

// Claim. A move has failed by a proof with these marks. That proof does not tell apart the
// pointless singles of a suit below its marks, so it refutes each move that differs only in those.
//
// Example. A seat follows the AH with one of 3H 7H 9H. If the 3H fails by a proof that marks only
// the AH, the 7H and the 9H fail too. If it marks the 8H as well, the 9H must still be tried.
SHANGYOU_INLINE void refute_equivalent(const Round& round, Cards hand, Cards failed, Faces marks,
                                       std::span<Candidate<Cards>> later) {
  const Order& order = round.order;
  const Faces small = hand.low & ~hand.high & ~round.point_faces() & ~at_or_above(order, marks);
  if (!(failed.low & small)) return;
  for (auto& [move, priority] : later) {
    bool alike = (move & ~small) == (failed & ~small);
    for (Faces left = alike ? move.low ^ failed.low : 0; left && alike;) {
      const Faces suit = order.suit_faces(order.suit_of(left));
      alike = popcount(move.low & suit) == popcount(failed.low & suit);
      left &= ~suit;
    }
    if (alike) priority = Candidate<Cards>::kRefuted;
  }
}

}  // namespace shangyou::shengji
