#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "shangyou/climbing/move.hpp"
#include "shangyou/core/description.hpp"

namespace shangyou::climbing {

inline constexpr int kMostPlayers = 10;
inline constexpr int kBidders = 3, kPeasantCards = 17, kLandlordExtra = 3;

// The patterns of Dou Dizhu and of Zheng Shang You, before options.
inline constexpr std::uint32_t kEveryPattern = bit(kSet) - 1;
inline constexpr std::uint32_t kBasicPatterns =
    bit(kSingle) | bit(kPair) | bit(kTrioSingle) | bit(kStraight) | bit(kPairChain) | bit(kBomb);

// How the cards are dealt, and who leads first.
enum class DealRule : std::uint8_t {
  kStacks,    // round `stacks` stacks, of which each seat takes one; the lowest card leads
  kLandlord,  // kPeasantCards to each seat, and kLandlordExtra more, shown, to seat 0, which leads
  kWholeDeck  // round the seats, from the one that a pulled card names; seat 0 leads
};

enum class Sides : std::uint8_t { kEachAlone, kLandlordAlone };

enum class Payoff : std::uint8_t {
  kPlaces,    // one from each seat that finishes later; without `play_on`, as kFirstOut
  kFirstOut,  // one from each other seat to the first out
  kStake      // a stake between the landlord and each peasant, which bombs raise
};

enum class Jokers : std::uint8_t { kRanked, kWild, kTrump };
enum class KickerRule : std::uint8_t { kStrict, kDistinct, kFree };
enum class Bidding : std::uint8_t { kPoints, kGrab };

// All that the engine knows of a game. Code asks for the rule that it depends on, and never which
// game it is. Every state carries its own copy, so the fields are small.
struct Rules {
  std::uint8_t preset = 0;    // in `presets()`; it gives the name and the options, and nothing else
  std::uint8_t networks = 0;  // the preset whose networks play the game
  DealRule deal = DealRule::kStacks;
  Sides sides = Sides::kEachAlone;
  Payoff payoff = Payoff::kPlaces;
  std::uint8_t players = 0;
  std::uint8_t decks = 1;
  std::uint8_t stacks = 0;
  std::uint16_t patterns = 0;  // a bit for each Pattern that is on; kSet goes with no other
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
  constexpr Hand deck() const { return kDeck * decks; }
  constexpr Ranks chainable() const { return kAllRanks & ~above(chain_top); }

  // Are the plays those of sets.hpp, and not those of patterns.hpp?
  constexpr bool plays_sets() const { return allows(kSet); }
  // Must a hand's last play be a lead of 3s? A seat that is dealt none then trades for one. The
  // leads of sets.hpp have this rule built in.
  constexpr bool ends_on_three() const { return plays_sets(); }

  constexpr bool has_landlord() const { return sides == Sides::kLandlordAlone; }
  constexpr bool has_auction() const { return has_landlord() && players == kBidders; }
  constexpr bool has_stake() const { return payoff == Payoff::kStake; }
  constexpr bool pays_for_places() const { return payoff == Payoff::kPlaces && play_on; }
  // Are there more than two sides, each of which gets a place?
  constexpr bool plays_for_places() const { return play_on && players > 2; }

  constexpr bool same_side(int seat, int other) const {
    return seat == other || (has_landlord() && seat && other);
  }
  // Empty in a game whose seats are all alike.
  constexpr std::string_view role(int seat) const {
    if (!has_landlord()) return "";
    return seat ? "peasant" : "landlord";
  }
  // A seat has won just if its payoff is at least this. Later places can gain too.
  constexpr int least_winning_payoff() const { return has_stake() ? 1 : players - 1; }

  bool operator==(const Rules&) const = default;
};

// A named game: its rules when no option is given, and the options that may change them.
struct Preset {
  std::string_view name;
  Rules usual;
  void (*declare_options)(const Rules& usual, Rules& rules, OptionReader& options);
  bool has_rlcard_ids = false;  // its action ids begin with those of RLCard's table
};

std::span<const Preset> presets();

std::string_view name_of(const Rules& rules);
std::vector<Setting> settings_of(const Rules& rules);
Description description_of(const Rules& rules);

// Throws RulesError.
Rules make_rules(std::string_view name, Options options = {});

}  // namespace shangyou::climbing
