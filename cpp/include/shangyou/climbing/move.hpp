#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "shangyou/climbing/hand.hpp"

namespace shangyou::climbing {

// In the order in which moves are listed. Puke has sets only.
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
};

inline constexpr std::array<std::string_view, 16> kPatternNames = {
    "single",     "pair",       "trio",          "trio_single", "trio_pair",    "straight",
    "pair_chain", "trio_chain", "plane_singles", "plane_pairs", "four_singles", "four_pairs",
    "bomb",       "rocket",     "set",           "pass"};

// Cards of each rank in the body, and cards in each kicker.
inline constexpr std::array<std::uint8_t, 16> kBodyWidth = {1, 2, 3, 3, 3, 1, 2,
                                                            3, 3, 3, 4, 4, 4, 1};
inline constexpr std::array<std::uint8_t, 16> kKickerWidth = {0, 0, 0, 1, 2, 0, 0, 0, 1, 2, 1, 2};

constexpr int kicker_count(Pattern pattern, int length) {
  return kBodyWidth[pattern] == 4 ? 2 : length;
}

// The cards in a play of a pattern game.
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

  constexpr bool is_pass() const { return pattern == kPass; }
  constexpr bool is_plain() const { return pattern <= kTrio; }  // a single, a pair or a trio
  constexpr bool doubles_stake() const { return pattern == kBomb || pattern == kRocket; }

  constexpr Word hash() const { return hash_step(pattern << 4 | rank, cards ^ cards >> 31); }

  bool operator==(const Move&) const = default;
};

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
