#pragma once

#include "shangyou/climbing/state.hpp"
#include "shangyou/net/features.hpp"

// What the features of the climbing games' networks have in common. Weights are numbered by the
// features, so new ones go after all the others, and a change to any needs new weights.

namespace shangyou::climbing::features {

using net::Feature;

// Where another seat sits among those with cards: next, in between, or just before.
enum Place { kNext, kBetween, kPrevious, kPlaces };

inline Place place_of(const Turns& turns, int viewer, int other) {
  if (next_seat(turns.live, viewer) == other) return kNext;
  return next_seat(turns.live, other) == viewer ? kPrevious : kBetween;
}

// In three-player Dou Dizhu the seat; otherwise it goes by the number of seats with cards.
inline int role_of(const PublicState& table, int seat) {
  if (table.rules.has_landlord()) return table.players() == 3 ? seat : 3;
  return std::clamp(popcount(table.turns.live), 2, 5) - 2;
}

constexpr int kRoles = 4, kForms = 15;

struct RulesLayout : net::Layout {
  Feature<kMostPlayers, 3> live_stakes{rows};
  Feature<kSet> pattern_switched{rows};
  Feature<6> option_switched{rows};
  Feature<3, 2> jokers_decks{rows};
};
inline constexpr RulesLayout kRules;

// These rows come first in every network.
inline void describe_rules(const PublicState& table, net::Input& input) {
  const Rules& rules = table.rules;
  const int stakes = table.finished ? 2 : rules.pays_for_places();
  input.add(kRules.live_stakes(popcount(table.turns.live) - 1, stakes));
  const std::array switched = {rules.pass_locks,         rules.must_beat && rules.play_on,
                               rules.chain_top != kAce,  rules.min_straight < 5,
                               rules.min_pair_chain < 3, !rules.spare_threes};
  for (int option = 0; option < std::ssize(switched); ++option)
    if (switched[option]) input.add(kRules.option_switched(option));
  if (rules.plays_sets()) return input.add(kRules.jokers_decks(rules.jokers, rules.decks - 2));
  const auto usual = presets()[rules.networks].usual.patterns;
  for (unsigned left = (rules.patterns & ~rules.last_only) ^ usual; left; left &= left - 1)
    input.add(kRules.pattern_switched(countr_zero(left)));
}

// The options that the first networks did not know. They are all off in those networks' games.
struct LaterRulesLayout : net::Layout {
  Feature<5> option_on{rows};
  Feature<kRanks> wild{rows};
};
inline constexpr LaterRulesLayout kLaterRules;

inline void describe_later_rules(const Rules& rules, int offset, net::Input& input) {
  if (rules.has_plain_moves() && !rules.has_teams()) return;
  const std::array options = {rules.must_answer, rules.has_teams(), rules.partner_leads,
                              rules.last_card, rules.decks > 1};
  for (int option = 0; option < std::ssize(options); ++option)
    if (options[option]) input.add(offset + kLaterRules.option_on(option));
  for (unsigned left = rules.wild; left; left &= left - 1)
    input.add(offset + kLaterRules.wild(countr_zero(left)));
}

}  // namespace shangyou::climbing::features
