#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "shangyou/core/description.hpp"

namespace shangyou::shengji {

inline constexpr int kMostPlayers = 6;
inline constexpr int kDeckSize = 54;
inline constexpr int kLargestHand = 40;  // three decks among four seats
inline constexpr int kLargestKitty = 24;
inline constexpr int kRevokePenalty = 10;
inline constexpr int kNoRedeal = -1;

// Wide, because the "power" multiplier can reach 2 to the 39th.
using Points = std::int64_t;

enum class Declare : std::uint8_t { kDraw, kBid };
enum class KittyMultiplier : std::uint8_t { kFlat, kCards, kUnit, kPower };
enum class TractorFollow : std::uint8_t { kPairsOnly, kPartial, kFull };
enum class ThrowCompare : std::uint8_t { kLargestUnit, kHighestCard };
enum class ProtectTriples : std::uint8_t { kNo, kYes, kLoose };

// The sides alternate round the table. So seats kSides apart are partners, and a seat that is
// `ahead` places after another is its partner if side_of(ahead) is 0.
inline constexpr int kSides = 2;
constexpr int side_of(int seat) { return seat & 1; }

// Small enough for every state to carry its own.
struct Rules {
  std::uint8_t preset = 0;  // in the table of rules.cpp; it gives the name and the usual options
  std::uint8_t players = 4;
  std::uint8_t decks = 2;
  std::uint8_t kitty = 0;
  Declare declare = Declare::kDraw;
  std::int8_t redeal_at = 15;  // or kNoRedeal
  KittyMultiplier kitty_multiplier = KittyMultiplier::kFlat;
  bool throws = true;
  std::uint16_t failed_throw_penalty = 0;
  TractorFollow tractor_follow = TractorFollow::kPairsOnly;
  ThrowCompare throw_compare = ThrowCompare::kLargestUnit;
  std::uint16_t must_play = 0;  // a bit for each level, from 2 up to A
  ProtectTriples protect_triples = ProtectTriples::kNo;
  bool overturn_own_bid = false;

  constexpr bool protects_triples() const { return protect_triples != ProtectTriples::kNo; }
  // Can a follower owe no pair though it holds one?
  constexpr bool hides_pairs() const { return protects_triples() && decks > 2; }
  constexpr int hand_size() const { return (kDeckSize * decks - kitty) / players; }
  constexpr int next_seat(int seat) const { return seat + 1 == players ? 0 : seat + 1; }
  static constexpr bool same_side(int seat, int other) { return side_of(seat) == side_of(other); }
  static constexpr std::string_view role(int seat, int dealer) {
    if (seat == dealer) return "dealer";
    return same_side(seat, dealer) ? "defender" : "attacker";
  }

  bool operator==(const Rules&) const = default;
};

bool is_shengji_game(std::string_view name);
std::string_view name_of(const Rules& rules);
std::vector<Setting> settings_of(const Rules& rules);
Description description_of(const Rules& rules);

// Throws RulesError.
Rules make_rules(std::string_view name, Options options = {});

}  // namespace shangyou::shengji
