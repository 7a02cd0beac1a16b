#pragma once

#include <cstdint>
#include <string_view>

#include "shangyou/climbing/move.hpp"
#include "shangyou/core/options.hpp"

namespace shangyou::climbing {

inline constexpr int kMostPlayers = 10;

// The patterns of Dou Dizhu and of Zheng Shang You, before options.
inline constexpr std::uint32_t kEveryPattern = bit(kSet) - 1;
inline constexpr std::uint32_t kFamilyPatterns =
    bit(kSingle) | bit(kPair) | bit(kTrioSingle) | bit(kStraight) | bit(kPairChain) | bit(kBomb);

enum class Variant : std::uint8_t { kZhengShangYou, kDouDizhu, kPuke };
enum class Jokers : std::uint8_t { kRanked, kWild, kTrump };
enum class KickerRule : std::uint8_t { kStrict, kDistinct, kFree };
enum class Bidding : std::uint8_t { kPoints, kGrab };

// Small enough for every state to carry its own.
struct Rules {
  Variant variant = Variant::kZhengShangYou;
  std::uint8_t players = 0;
  std::uint8_t decks = 1;
  std::uint8_t stacks = 0;
  std::uint16_t patterns = 0;  // a bit for each Pattern that is on
  std::uint8_t chain_top = kAce;
  std::uint8_t min_straight = 5;
  std::uint8_t min_pair_chain = 3;
  std::uint8_t announce_below = 3;
  bool pass_locks = false;
  bool must_beat = false;  // after a seat goes out
  bool play_on = true;
  bool spare_threes = true;
  Jokers jokers = Jokers::kRanked;
  KickerRule kickers = KickerRule::kStrict;
  std::uint16_t last_only = 0;  // a bit for each Pattern that must empty the hand
  bool stake_adds = false;      // a bomb adds a stake, and does not double it
  bool spring = false;
  Bidding auction = Bidding::kPoints;

  constexpr bool allows(Pattern pattern) const { return patterns >> pattern & 1; }
  constexpr bool is_last_only(Pattern pattern) const { return last_only >> pattern & 1; }
  // In a play that leaves cards in the hand.
  constexpr bool allows_early(Pattern pattern) const {
    return allows(pattern) && !is_last_only(pattern);
  }
  // The rules for a pool of cards, any part of which may be a whole hand.
  constexpr Rules without_last_only() const {
    Rules rules = *this;
    rules.last_only = 0;
    return rules;
  }
  // The same, for answers other than bombs.
  constexpr Rules without_bombs() const {
    Rules rules = without_last_only();
    rules.patterns &= ~(bit(kBomb) | bit(kRocket));
    return rules;
  }
  constexpr bool plays_sets() const { return variant == Variant::kPuke; }
  // Are there more than two sides, each of which gets a place?
  constexpr bool plays_for_places() const { return play_on && players > 2; }
  constexpr Hand deck() const { return kDeck * decks; }
  constexpr Ranks chainable() const { return kAllRanks & ~above(chain_top); }
  constexpr bool same_side(int seat, int other) const {
    return seat == other || (variant == Variant::kDouDizhu && seat && other);
  }
  // Empty in a game whose seats are all alike.
  constexpr std::string_view role(int seat) const {
    if (variant != Variant::kDouDizhu) return "";
    return seat ? "peasant" : "landlord";
  }
  // A seat has won just if its payoff is at least this. Later places can gain too.
  constexpr int least_winning_payoff() const {
    return variant == Variant::kDouDizhu ? 1 : players - 1;
  }

  bool operator==(const Rules&) const = default;
};

bool is_climbing_game(std::string_view name);
std::string_view name_of(const Rules& rules);
std::vector<Setting> settings_of(const Rules& rules);

// Both throw RulesError. The second leaves the options in the reader, for those who list them.
Rules make_rules(std::string_view name, Options options = {});
Rules read_rules(std::string_view name, OptionReader& options);

}  // namespace shangyou::climbing
