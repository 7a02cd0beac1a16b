#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "shangyou/climbing/hand.hpp"

namespace shangyou::climbing {

// Observations show these numbers, so new ones go last. Puke has sets only, and only Guandan has
// straight flushes.
enum Pattern : std::uint8_t {
  kSingle,
  kPair,
  kTrio,
  kTrioSingle,
  kTrioPair,
  kStraight,
  kPairChain,
  kTrioChain,
  kPlaneSingles,
  kPlanePairs,
  kFourSingles,
  kFourPairs,
  kBomb,
  kRocket,
  kSet,
  kPass,
  kTrioTwo,
  kPlaneTwos,
  kStraightFlush,
};

inline constexpr int kPatterns = kStraightFlush + 1;

inline constexpr std::array<std::string_view, kPatterns> kPatternNames = {
    "single",       "pair",       "trio",       "trio_single",   "trio_pair",
    "straight",     "pair_chain", "trio_chain", "plane_singles", "plane_pairs",
    "four_singles", "four_pairs", "bomb",       "rocket",        "set",
    "pass",         "trio_two",   "plane_twos", "straight_flush"};

// Cards of each rank in the body, and cards in each kicker.
inline constexpr std::array<std::uint8_t, kPatterns> kBodyWidth = {1, 2, 3, 3, 3, 1, 2, 3, 3, 3,
                                                                   4, 4, 4, 1, 0, 0, 3, 3, 1};
inline constexpr std::array<std::uint8_t, kPatterns> kKickerWidth = {0, 0, 0, 1, 2, 0, 0, 0, 1, 2,
                                                                     1, 2, 0, 0, 0, 0, 1, 1, 0};

// These two are for the patterns up to the rocket.
constexpr int kicker_count(Pattern pattern, int length) {
  return kBodyWidth[pattern] == 4 ? 2 : length;
}
constexpr int play_size(Pattern pattern, int length) {
  return length * kBodyWidth[pattern] + kicker_count(pattern, length) * kKickerWidth[pattern];
}

// Cards and their reading, which is a pattern and where its body lies. The same cards may be read
// in several ways, and each of those is a move of its own.
struct Move {
  Hand cards = 0;
  Pattern pattern = kPass;
  std::uint8_t length = 0;  // ranks in the body; for a set, cards
  std::uint8_t rank = 0;    // the lowest of the body
  // Where it is played, its cards alone would be read otherwise, so its text names its reading.
  bool named = false;

  constexpr bool is_pass() const { return pattern == kPass; }
  constexpr bool is_plain() const { return pattern <= kTrio; }  // a single, a pair or a trio
  constexpr bool doubles_stake() const { return pattern == kBomb || pattern == kRocket; }

  constexpr Ranks kicker_ranks() const {
    return kKickerWidth[pattern] ? ranks_in(cards) & ~run(only(rank), length) : 0;
  }

  // The body's rank as players give it, which for a chain is its top card.
  constexpr int top_rank() const { return pattern == kSet ? rank : rank + length - 1; }

  constexpr Word hash() const { return hash_step(pattern << 4 | rank, cards ^ cards >> 31); }

  constexpr bool operator==(const Move& other) const {
    return cards == other.cards && pattern == other.pattern && length == other.length &&
           rank == other.rank;
  }
};

// The cards that a player lays down, and as much of their reading as the player says. No cards are
// a pass.
template <class Move>
struct BasicLaid {
  decltype(Move::cards) cards;
  std::optional<Pattern> pattern{};
  std::optional<int> top_rank{};

  constexpr BasicLaid(decltype(cards) laid = {}) : cards(laid) {}
  constexpr explicit BasicLaid(const Move& move)
      : cards(move.cards), pattern(move.pattern), top_rank(move.top_rank()) {}

  constexpr bool agrees_with(const Move& move) const {
    return (!pattern || pattern == move.pattern) && (!top_rank || top_rank == move.top_rank());
  }
};
using Laid = BasicLaid<Move>;

// A hand's plays of one pattern and length, taken as a whole so that they can be counted by
// popcount.
struct PlayType {
  Pattern pattern;
  int length;
  Ranks lows;            // where the bodies start
  Hand jokers;           // those that go with each set
  bool answers = false;  // so that no other pattern can claim its cards
};

}  // namespace shangyou::climbing
