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

// Those that wild cards and a second deck rule out.
inline constexpr std::uint32_t kSeveralKickers =
    bit(kPlaneSingles) | bit(kPlanePairs) | bit(kFourSingles) | bit(kFourPairs);

inline constexpr int kMostWildRanks = 3;

// How the cards are dealt, and who leads first.
enum class DealRule : std::uint8_t {
  kStacks,    // round `stacks` stacks, of which each seat takes one; the lowest card leads
  kLandlord,  // kPeasantCards to each seat, and kLandlordExtra more, shown, to seat 0, which leads
  kWholeDeck  // round the seats, from the one that a pulled card names; seat 0 leads
};

enum class Sides : std::uint8_t { kEachAlone, kLandlordAlone, kTeams };

enum class Payoff : std::uint8_t {
  kPlaces,    // one from each seat that finishes later; without `play_on`, as kFirstOut
  kFirstOut,  // one from each other seat to the first out
  kStake,     // a stake between the landlord and each peasant, which bombs raise
  kCardsLeft  // one to the first out for each card that a seat is left with, and the bombs' bonus
};

// The cards in use: whole decks, or one deck cut down to three hands of so many.
enum class Pack : std::uint8_t { kWhole, kFifteenEach, kSixteenEach };

// What makes up a play, and so which header lists the plays.
enum class Plays : std::uint8_t {
  kPlain,      // patterns.hpp, or sets.hpp
  kWild,       // wild_plays.hpp: there are wild cards, or two decks and their long bombs
  kTwoKickers  // two_kickers.hpp: each trio takes any two cards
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
  std::uint32_t patterns = 0;  // a bit for each Pattern that is on; kSet goes with no other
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
  Pack pack = Pack::kWhole;
  Plays plays = Plays::kPlain;
  bool must_answer = false;    // a seat that can beat the table may not pass
  std::uint16_t wild = 0;      // a bit for each rank that is
  bool partner_leads = false;  // after a seat's last play has stood; it needs `must_beat`
  bool last_card = false;      // before a seat with one card, a single must be the hand's highest
  bool short_answers = false;  // trios that go out with too few kickers may be an answer
  std::uint8_t bomb_bonus = 0;
  bool winner_leads = false;  // the next deal of a match, whoever has the lowest card
  bool tribute = false;       // between the deals of a match; it needs `play_on`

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
  constexpr Hand deck() const {
    if (pack == Pack::kWhole) return kDeck * decks;
    const Hand sixteen_each = kDeck - kJokers - 3 * only(kTwo) - only(kAce);
    return sixteen_each - (pack == Pack::kFifteenEach) * (2 * only(kAce) + only(kAce - 1));
  }
  constexpr Hand rocket() const { return kJokers * decks; }
  constexpr bool has_rocket(Hand hand) const {
    return (hand & rocket()) == rocket() && allows(kRocket);
  }
  constexpr Ranks wild_ranks() const {
    Ranks ranks = 0;
    for (unsigned left = wild; left; left &= left - 1) ranks |= only(countr_zero(left));
    return ranks;
  }
  constexpr Ranks chainable() const { return kAllRanks & ~above(chain_top); }

  // Are the plays plain, and is a pass always free? Only such moves are listed by inlined code.
  constexpr bool has_plain_moves() const { return plays == Plays::kPlain && !must_answer; }
  // Are the plays those of sets.hpp, and not those of patterns.hpp?
  constexpr bool plays_sets() const { return allows(kSet); }
  // Must a hand's last play be a lead of 3s? A seat that is dealt none then trades for one. The
  // leads of sets.hpp have this rule built in.
  constexpr bool ends_on_three() const { return plays_sets(); }

  constexpr bool has_landlord() const { return sides == Sides::kLandlordAlone; }
  constexpr bool has_teams() const { return sides == Sides::kTeams; }
  constexpr bool has_auction() const { return has_landlord() && players == kBidders; }
  constexpr bool has_stake() const { return payoff == Payoff::kStake; }
  constexpr bool pays_for_places() const { return payoff == Payoff::kPlaces && play_on; }
  // Are there more than two sides, each of which gets a place?
  constexpr bool plays_for_places() const { return play_on && players > 2 && !has_teams(); }

  constexpr bool same_side(int seat, int other) const {
    if (has_teams()) return (seat ^ other) % 2 == 0;
    return seat == other || (has_landlord() && seat && other);
  }
  // Empty in a game whose seats are all alike.
  constexpr std::string_view role(int seat) const {
    if (!has_landlord()) return "";
    return seat ? "peasant" : "landlord";
  }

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
