#pragma once

#include <algorithm>
#include <optional>

#include "shangyou/core/random.hpp"
#include "shangyou/core/visitor.hpp"
#include "shangyou/guandan/move.hpp"

// The plays of one hand. A reading has *places*, such as the five ranks of a straight. Each place
// takes some of the hand's natural cards of its rank, and wild cards make up the rest. The two wild
// cards are alike, so the plays of a reading are its choices of natural cards.
//
// Plays are listed by pattern with the bombs last, and each pattern's from the lowest up.

namespace shangyou::guandan {

using MoveVisitor = Visitor<Move>;

// Five cards of which the natural ones are of one suit are a straight flush. They may pass for a
// plain straight only by the heart that is printed on a wild card among them.
constexpr bool may_be_plain_straight(Faces naturals) {
  const int suit = countr_zero(naturals) % kSuits;
  return naturals & ~suit_faces(suit) || (popcount(naturals) < kStraightLength && suit != kHearts);
}

class Plays {
 public:
  // `top` is the play to beat, or a pass for a lead.
  Plays(Cards hand, int level, const Reading& top = {})
      : naturals_(hand & ~wild_face(level)),
        counts_(counts_of(naturals_)),
        level_(level),
        wilds_(hand.copies(wild_face(level))),
        top_(top) {}

  Cards naturals() const { return naturals_; }
  Counts counts() const { return counts_; }  // of the natural cards
  int wilds() const { return wilds_; }

  // None of these is `named`. With `one_choice_of_suits`, each place takes only the first of its
  // choices of so many natural cards.
  bool each(MoveVisitor visit, bool one_choice_of_suits = false) const;
  bool each(const Reading& reading, MoveVisitor visit, bool one_choice_of_suits = false) const;
  unsigned count() const;
  unsigned count(const Reading& reading) const;
  bool any() const;
  // Any play, or the pass if there is a play to beat, each as likely as another.
  Move draw(Random& random) const;

  // Visits the readings that have enough cards of their body's ranks, of a given `size` or of any.
  // A few have no play even so: a trio with no pair to take, or a straight that must be a flush.
  template <class Visit>
  SHANGYOU_INLINE bool each_reading(Visit visit, int size = 0) const;
  // Only those that have a play.
  bool each_played_reading(Visitor<Reading> visit, int size = 0) const;

  Ranks flush_tops(int suit) const {
    return chain_tops(naturals_.faces() >> suit & kSuitedRanks, 1, kStraightLength, wilds_);
  }
  // The faces that could be in a straight flush. The suits of the others never matter.
  Faces flush_faces() const;

 private:
  struct Place;
  class Filler;

  // The ranks of which the hand has so many cards, with the help of its wild ones.
  Ranks groups(int size) const {
    if (size - wilds_ > 2 * kSuits) return 0;
    return (at_least(counts_, std::max(1, size - wilds_)) & kSuitedRanks) |
           (size <= 2 ? at_least(counts_, size) : 0) | (size <= wilds_ ? only(level_) : 0);
  }
  Place group(int rank, int size) const;
  Word ways(const Place& place, Cards pool) const;
  Word chain_ways(const Reading& chain, Cards pool) const;
  unsigned total(Word ways) const;

  Cards naturals_;
  Counts counts_;
  int level_, wilds_;
  Reading top_;
  mutable Word pair_ways_ = 0;  // over all the ranks, once they are needed
};

template <class Visit>
SHANGYOU_INLINE bool Plays::each_reading(Visit visit, int size) const {
  const auto offer = [&](Pattern pattern, int cards) {
    const Reading kind(pattern, 0, cards);
    const bool is_like_top = pattern == top_.pattern && cards == top_.size;
    if ((size && size != cards) || !(is_like_top || top_.is_pass() || kind.tier() > top_.tier()))
      return true;
    Ranks heights = 0;
    if (pattern == kStraightFlush)
      for (int suit = 0; suit < kSuits; ++suit) heights |= flush_tops(suit);
    else if (kind.is_chain())
      heights = chain_tops(counts_, kind.width(), cards / kind.width(), wilds_);
    else if (pattern == kRocket)
      heights = naturals_.contains(kDeck & kJokers) ? only(kBigJoker) : 0;
    else
      heights = by_power(groups(kind.width()), level_);
    if (is_like_top) heights &= above(top_.height(level_));
    for (; heights; heights &= heights - 1) {
      const int height = lowest_rank(heights);
      if (!visit(
              Reading(pattern, kind.is_chain() ? height : rank_with_power(height, level_), cards)))
        return false;
    }
    return true;
  };
  if (!(offer(kSingle, 1) && offer(kPair, 2) && offer(kTrio, 3) && offer(kTrioPair, 5) &&
        offer(kStraight, 5) && offer(kPairChain, 6) && offer(kTrioChain, 6) && offer(kBomb, 4) &&
        offer(kBomb, 5) && offer(kStraightFlush, 5)))
    return false;
  for (int cards = 6; groups(cards); ++cards)
    if (!offer(kBomb, cards)) return false;
  return offer(kRocket, 4);
}

// The cards as one play on `top`. Of the readings that agree with what the player says, it is the
// strongest bomb. Failing that it is the highest, and then that of the first pattern.
std::optional<Move> as_one_play(const Laid& laid, int level, const Reading& top = {});

// The same move, `named` if its cards alone would be read otherwise on `top`.
Move with_name(Move move, int level, const Reading& top);

}  // namespace shangyou::guandan
