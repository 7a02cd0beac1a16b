#pragma once

#include "shangyou/climbing/hand.hpp"
#include "shangyou/core/faces.hpp"

// Guandan's cards keep their suits, since a straight flush is a bomb. A face is a bit of its rank's
// nibble, in the order spades, hearts, diamonds, clubs, and a joker is the first bit of its own:
//
//   nibble  14 13 12 11 10  9  8  7  6  5  4  3  2  1  0
//   rank     R  B  A  K  Q  J  T  9  8  7  6  5  4  3  2
//
// So the cards of a hand fold into `Counts`, a number for each rank, on which the other climbing
// games' arithmetic works. A rank's *power* is its place when the level is moved up above the ace.

namespace shangyou::guandan {

using Counts = climbing::Hand;
using climbing::above, climbing::at_least, climbing::cards_of, climbing::count;
using climbing::highest_rank, climbing::lowest_rank, climbing::only, climbing::ranks_in;
using climbing::kAllRanks, climbing::kBigJoker, climbing::kJokers, climbing::kRanks;
using climbing::kSmallJoker, climbing::Ranks;

inline constexpr int kTen = 8, kAce = 12;
inline constexpr int kLevelPower = kAce;
inline constexpr int kSuits = 4, kHearts = 1;
inline constexpr int kFaces = 54, kMostWild = 2;
inline constexpr Ranks kSuitedRanks = kAllRanks - kJokers;
inline constexpr Cards kDeck = Cards::of(kSuitedRanks * 15 | kJokers, 2);

constexpr Faces faces_of(Ranks ranks) { return ranks * 15; }
constexpr Faces suit_faces(int suit) { return kSuitedRanks << suit; }
constexpr Faces wild_face(int level) { return only(level) << kHearts; }

// Arrays and shuffles number the faces from 0 to 53, in the order of their bits.
constexpr Faces face_at(int index) { return index == kFaces - 1 ? only(kBigJoker) : bit(index); }
constexpr int index_of(Faces face) {
  return face == only(kBigJoker) ? kFaces - 1 : countr_zero(face);
}

constexpr Counts counts_of(Cards cards) {
  const auto by_nibble = [](Faces faces) {
    faces -= faces >> 1 & kAllRanks * 5;
    return (faces & kAllRanks * 3) + (faces >> 2 & kAllRanks * 3);
  };
  return by_nibble(cards.low) + 2 * by_nibble(cards.high);
}

constexpr Ranks exactly(Counts counts, int cards) {
  return at_least(counts, cards) & ~at_least(counts, cards + 1);
}

constexpr int power_of(int rank, int level) {
  return rank == level ? kLevelPower : rank - (level < rank && rank <= kAce);
}
constexpr int rank_with_power(int power, int level) {
  return power == kLevelPower ? level : power + (level <= power && power < kLevelPower);
}

// The same nibbles, each at its rank's power.
constexpr Word by_power(Word nibbles, int level) {
  const Word raised = faces_of(above(level) & kSuitedRanks), own = faces_of(only(level));
  return (nibbles & ~raised & ~own) | (nibbles & raised) >> 4 |
         (nibbles & own) << 4 * (kLevelPower - level);
}

// The ranks of a chain. Below the 2 comes the ace.
constexpr Ranks chain_ranks(int top, int length) {
  const Ranks from_low_ace = climbing::run(only(top + 2 - length), length);
  return from_low_ace >> 4 | (from_low_ace & 1) * only(kAce);
}

// The top ranks of the chains that these cards make with so many wild ones.
constexpr Ranks chain_tops(Counts counts, int width, int length, int wilds) {
  Counts gaps = 0;
  for (int copies = 1; copies <= width; ++copies) gaps += kSuitedRanks & ~at_least(counts, copies);
  gaps = gaps << 4 | count(gaps, kAce);
  Counts in_chain = gaps;  // at each chain's top, a nibble above its rank
  for (int step = 1; step < length; ++step) in_chain += gaps << 4 * step;
  return ~at_least(in_chain, wilds + 1) >> 4 & kSuitedRanks & ~(only(length - 2) - 1);
}

}  // namespace shangyou::guandan
