#pragma once

#include "shangyou/climbing/move.hpp"
#include "shangyou/guandan/cards.hpp"

namespace shangyou::guandan {

using climbing::kBodyWidth, climbing::kPatternNames, climbing::Pattern;
using enum climbing::Pattern;

inline constexpr std::array kPatternsPlayed = {kSingle,        kPair,      kTrio,      kTrioPair,
                                               kStraight,      kPairChain, kTrioChain, kBomb,
                                               kStraightFlush, kRocket};
inline constexpr int kStraightLength = 5, kShortestBomb = 4, kLongestBomb = 10;

// What a play is, apart from the cards that make it.
struct Reading {
  Pattern pattern = kPass;
  std::uint8_t rank = 0;  // of the body; for a chain, of its top card
  std::uint8_t size = 0;  // in cards

  constexpr Reading() = default;
  constexpr Reading(Pattern kind, int top, int cards)
      : pattern(kind),
        rank(static_cast<std::uint8_t>(top)),
        size(static_cast<std::uint8_t>(cards)) {}

  constexpr bool is_pass() const { return pattern == kPass; }
  constexpr bool is_chain() const {
    return (kStraight <= pattern && pattern <= kTrioChain) || pattern == kStraightFlush;
  }
  constexpr int top_rank() const { return rank; }
  constexpr int width() const { return pattern == kBomb ? size : kBodyWidth[pattern]; }
  constexpr Ranks body() const {
    return is_chain() ? chain_ranks(rank, size / width()) : only(rank);
  }

  // From 1 up for the plays that beat any pattern: bombs of four and of five, straight flushes, the
  // longer bombs, and the rocket. It is 0 for the others.
  constexpr int tier() const {
    if (pattern == kBomb) return size - kShortestBomb + 1 + (size > kStraightLength);
    return pattern == kStraightFlush ? kFlushTier : pattern == kRocket ? kRocketTier : 0;
  }
  static constexpr int kFlushTier = 3, kRocketTier = 9;

  // What ranks it among plays of its own pattern and size.
  constexpr int height(int level) const { return is_chain() ? rank : power_of(rank, level); }

  constexpr bool beats(const Reading& top, int level) const {
    if (tier() != top.tier()) return tier() > top.tier();
    return pattern == top.pattern && height(level) > top.height(level);
  }

  constexpr Word code() const { return pattern << 8 | rank << 4 | size; }

  bool operator==(const Reading&) const = default;
};

struct Move : Reading {
  // Where it is played, its cards alone would be read otherwise, so its text names its reading.
  bool named = false;
  Cards cards{};

  constexpr Move() = default;
  constexpr Move(const Reading& reading, Cards laid) : Reading(reading), cards(laid) {}

  constexpr Word hash() const { return hash_step(cards.hash(code()), cards.faces() >> 31); }

  constexpr bool operator==(const Move& other) const {
    return cards == other.cards && code() == other.code();
  }
};

using Laid = climbing::BasicLaid<Move>;

constexpr Move single(Cards card) { return {{kSingle, lowest_rank(card.faces()), 1}, card}; }

}  // namespace shangyou::guandan
