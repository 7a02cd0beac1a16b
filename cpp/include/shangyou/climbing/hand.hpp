#pragma once

#include "shangyou/core/bits.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace shangyou::climbing {

// A hand is a four-bit count for each rank, so hands add and subtract:
//
//   nibble  14 13 12 11 10  9  8  7  6  5  4  3  2  1  0
//   rank     R  B  2  A  K  Q  J  T  9  8  7  6  5  4  3
//
// A set of ranks is the hand that holds one card of each.
using Hand = Word;
using Ranks = Word;

inline constexpr int kRanks = 15;
inline constexpr int kAce = 11, kTwo = 12, kSmallJoker = 13, kBigJoker = 14;
inline constexpr Ranks kAllRanks = 0x111'1111'1111'1111;
inline constexpr Ranks kJokers = 0x110'0000'0000'0000;
inline constexpr Ranks kThree = 1;
inline constexpr Hand kDeck = (kAllRanks - kJokers) * 4 + kJokers;

constexpr Ranks only(int rank) { return bit(4 * rank); }
constexpr Ranks above(int rank) { return kAllRanks & ~Word{1} << 4 * rank; }
constexpr int lowest_rank(Hand hand) { return countr_zero(hand) / 4; }
constexpr int highest_rank(Hand hand) { return highest_index(hand) / 4; }
constexpr int count(Hand hand, int rank) { return static_cast<int>(hand >> 4 * rank & 15); }
constexpr Hand cards_of(Hand hand, Ranks ranks) { return hand & ranks * 15; }
constexpr bool has_both_jokers(Hand hand) { return (hand & kJokers) == kJokers; }

// `length` consecutive ranks from the one rank in `low`.
constexpr Ranks run(Ranks low, int length) { return low * (kAllRanks >> 4 * (kRanks - length)); }

// The ranks with at least n cards, in a hand of up to two decks: adding 8 - n carries into bit 3.
constexpr Ranks at_least(Hand hand, int n) { return (hand + (8 - n) * kAllRanks) >> 3 & kAllRanks; }

// The same for any counts, where that sum could spill into the next rank.
constexpr Ranks at_least_wide(Hand hand, int n) {
  const Hand low = hand & kAllRanks * 7;
  return (n <= 8 ? (low + (8 - n) * kAllRanks) | hand : (low + (16 - n) * kAllRanks) & hand) >> 3 &
         kAllRanks;
}

constexpr Ranks ranks_in(Hand hand) {
  hand |= hand >> 2;
  return (hand | hand >> 1) & kAllRanks;
}

constexpr int size(Hand hand) {
  constexpr Word kEven = 0x0F0F'0F0F'0F0F'0F0F;
  return static_cast<int>(((hand & kEven) + (hand >> 4 & kEven)) * 0x0101'0101'0101'0101 >> 56);
}

// The cards of `hand` that `other` lacks. Each count borrows from a guard bit of its own.
constexpr Hand without(Hand hand, Hand other) {
  constexpr Word kEven = 0x0F0F'0F0F'0F0F'0F0F, kGuard = 0x1010'1010'1010'1010;
  const auto half = [](Word from, Word taken) {
    const Word difference = ((from & kEven) | kGuard) - (taken & kEven);
    return difference & ((difference & kGuard) >> 4) * 15;
  };
  return half(hand, other) | half(hand >> 4, other >> 4) << 4;
}

constexpr bool contains(Hand hand, Hand cards) { return !without(cards, hand); }

// A byte for each rank.
inline void write_counts(Hand hand, std::int8_t* counts) {
#if defined(__SSE2__) && defined(__x86_64__)
  // The even and the odd ranks, interleaved. The two stores overlap by a byte.
  const __m128i ranks = _mm_cvtsi64_si128(hand);
  const __m128i bytes = _mm_unpacklo_epi8(ranks, _mm_srli_epi64(ranks, 4)) & _mm_set1_epi8(15);
  _mm_storeu_si64(counts, bytes);
  _mm_storeu_si64(counts + kRanks - 8, _mm_srli_si128(bytes, kRanks - 8));
#else
  for (int rank = 0; rank < kRanks; ++rank)
    counts[rank] = static_cast<std::int8_t>(count(hand, rank));
#endif
}

// The lowest ranks of every run of `length` ranks.
constexpr Ranks run_starts(Ranks ranks, int length) {
  for (; length > 1; --length) ranks &= ranks >> 4;
  return ranks;
}

// The n-th rank of a set, from 0: the first nibble where the running total reaches n + 1.
constexpr Ranks nth_rank(Ranks ranks, int n) {
  const Word distance = ranks * kAllRanks ^ static_cast<Word>(n + 1) * kAllRanks;
  return lowest_bit((distance - kAllRanks) & ~distance & kAllRanks * 8) >> 3;
}

}  // namespace shangyou::climbing
