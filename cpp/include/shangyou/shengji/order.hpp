#pragma once

#include <cstdint>

#include "shangyou/shengji/cards.hpp"

// A round's trump order, as a layout of the 54 faces in one word:
//
//   bits               0-11   13-24   26-37   39-50    51-53          54          55  56
//   a trump suit       plain  plain   plain   trumps   level, equal   its level   B   R
//   no trump suit      plain  plain   plain   plain    level, all four equal      B   R
//
// Plain suits, and equal faces, run clubs, diamonds, hearts, spades. The empty bits keep tractors
// from crossing between suits.
//
// Rungs are the same word with the equal faces folded into one bit, so that adjacent faces are
// neighbouring bits: step 12 is rung 51, and R is rung 54. Any trump's rung is above every plain
// one.
//
// Deck order ignores trumps: bit 13 * suit + rank, then B at 52 and R at 53.

namespace shangyou::shengji {

// Ranks and levels count from 0 for the 2, as in kRankLetters.
inline constexpr int kRanks = 13;
inline constexpr int kFive = 3, kTen = 8, kKing = 11, kAce = 12;

// Printed suits, as in kSuitLetters.
inline constexpr int kSpades = 0, kHearts = 1, kDiamonds = 2, kClubs = 3, kNoTrump = 4;

// Suits in play are 0 to 3 for the plain ones, by their place in the word, and then the trumps.
// With a trump suit, suit 3 is empty.
inline constexpr int kTrumps = 4;
inline constexpr int kSuits = 5;

inline constexpr int kSuitStride = 13;
inline constexpr int kFirstLevelBit = 51;
inline constexpr Faces kOneSuit = bit(12) - 1;
inline constexpr Faces kLevelFaces = Faces{15} << kFirstLevelBit;
inline constexpr Faces kSmallJoker = bit(55), kBigJoker = bit(56);
inline constexpr Faces kJokers = kSmallJoker | kBigJoker;
inline constexpr Faces kAllFaces =
    kOneSuit | kOneSuit << 13 | kOneSuit << 26 | kOneSuit << 39 | kLevelFaces | kJokers;

using Rungs = Word;

class Order {
 public:
  constexpr Order() : Order(0, kNoTrump) {}
  constexpr Order(int level, int trump)
      : level_(static_cast<std::uint8_t>(level)), trump_(static_cast<std::uint8_t>(trump)) {
    trumps_ = kLevelFaces | kJokers | (has_trump_suit() ? kOneSuit << 39 : 0);
    equals_ = has_trump_suit() ? kLevelFaces & ~bit(54) : kLevelFaces;
    fives_ = rank_faces(kFive);
    tens_ = rank_faces(kTen) | rank_faces(kKing);
  }

  constexpr int level() const { return level_; }
  constexpr int trump() const { return trump_; }  // a printed suit, or kNoTrump
  constexpr bool has_trump_suit() const { return trump_ != kNoTrump; }

  constexpr Faces trumps() const { return trumps_; }
  constexpr Faces equals() const { return equals_; }  // the level faces that tie
  constexpr Faces fives() const { return fives_; }
  constexpr Faces tens() const { return tens_; }  // and kings
  constexpr int points(Cards cards) const {
    return 5 * (cards & fives_).size() + 10 * (cards & tens_).size();
  }

  constexpr Faces suit_faces(int suit) const {
    return suit == kTrumps ? trumps_ : kOneSuit << kSuitStride * suit & ~trumps_;
  }
  // The suit of the lowest of some faces.
  constexpr int suit_of(Faces faces) const {
    return lowest_bit(faces) & trumps_ ? kTrumps : countr_zero(faces) / kSuitStride;
  }
  constexpr bool one_suit(Faces faces) const { return !(faces & ~suit_faces(suit_of(faces))); }

  constexpr Rungs rungs(Faces faces) const {
    return (faces & kBelowLevel) | ((faces & equals_) != 0) * equal_rung() |
           (faces & ~equals_) >> 54 << 52;
  }
  // Every face on these rungs.
  constexpr Faces faces_on(Rungs rungs) const {
    return (rungs & kBelowLevel) | (rungs & equal_rung() ? equals_ : 0) |
           (rungs >> 52 << 54 & ~equals_);
  }
  // The rung of the highest of some faces.
  constexpr int top(Faces faces) const { return highest_index(rungs(faces)); }
  constexpr int step(Faces face) const {
    return face & trumps_ ? top(face) - 39 : countr_zero(face) % kSuitStride;
  }
  // The faces one step above a face.
  constexpr Faces next(Faces face) const { return faces_on(rungs(face) << 1) & kAllFaces; }

  // Where a printed suit lies among the four, as a block of ranks and as a level face.
  constexpr int place(int printed) const {
    return printed == trump_ ? 3 : 3 - printed - (has_trump_suit() && printed < trump_);
  }
  constexpr Faces face(int rank, int printed) const {
    return rank == level_ ? bit(kFirstLevelBit + place(printed))
                          : bit(kSuitStride * place(printed) + rank - (rank > level_));
  }
  constexpr Faces rank_faces(int rank) const {
    return rank == level_ ? kLevelFaces : kEachSuit << (rank - (rank > level_));
  }

  constexpr Faces from_deck(Word deck) const {
    const Word lower = bit(level_) - 1;
    Faces faces = deck >> 52 << 55;
    for (int printed = 0; printed < 4; ++printed) {
      const Word ranks = deck >> kRanks * printed & (bit(kRanks) - 1);
      faces |= ((ranks & lower) | (ranks >> 1 & ~lower)) << kSuitStride * place(printed) |
               (ranks >> level_ & 1) << (kFirstLevelBit + place(printed));
    }
    return faces;
  }
  // All four suits at once, since a learner's tables convert dozens of hands at each step.
  constexpr Word to_deck(Faces faces) const {
    constexpr Word kSuit = bit(kRanks) - 1;
    // Step 1. Open a gap in each suit, and put its level card there.
    const Word plain = faces & kOneSuit * kEachSuit, lower = (bit(level_) - 1) * kEachSuit;
    const Word level_cards = (faces >> kFirstLevelBit & 15) * 0x1001001001 & kEachSuit;
    const Word by_place = (plain & lower) | (plain & ~lower) << 1 | level_cards << level_;
    // Step 2. Places run against the printed order, but for the trump suit, which has the last.
    const Word reversed = by_place >> 39 | (by_place >> 13 & kSuit << 13) |
                          (by_place << 13 & kSuit << 26) | (by_place & kSuit) << 39;
    const int trump_at = has_trump_suit() ? kRanks * trump_ : 0;
    const Word before = bit(trump_at) - 1;
    return (reversed >> kRanks & before) | (reversed & kSuit) << trump_at |
           (reversed & ~before << kRanks) | faces >> 55 << 52;
  }
  constexpr Cards from_deck(Cards deck) const {
    return {from_deck(deck.low), from_deck(deck.high)};
  }
  constexpr Cards to_deck(Cards cards) const { return {to_deck(cards.low), to_deck(cards.high)}; }

  // The same cards, given in the layout of another order.
  constexpr Cards convert(Cards cards, const Order& from) const {
    return *this == from ? cards : from_deck(from.to_deck(cards));
  }

  constexpr bool operator==(const Order& other) const {
    return level_ == other.level_ && trump_ == other.trump_;
  }

 private:
  static constexpr Faces kEachSuit = bit(0) | bit(13) | bit(26) | bit(39);
  static constexpr Faces kBelowLevel = bit(kFirstLevelBit) - 1;

  constexpr Rungs equal_rung() const { return has_trump_suit() ? bit(51) : bit(52); }

  Faces trumps_ = 0, equals_ = 0, fives_ = 0, tens_ = 0;
  std::uint8_t level_, trump_;
};

}  // namespace shangyou::shengji
