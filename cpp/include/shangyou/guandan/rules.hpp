#pragma once

#include "shangyou/climbing/rules.hpp"
#include "shangyou/guandan/cards.hpp"

namespace shangyou::guandan {

inline constexpr int kPlayers = 4, kHandSize = 27;
inline constexpr std::string_view kName = "guandan";

// The turns, the teams and their stake are those of any climbing game with these options.
inline constexpr climbing::Rules kRace{.sides = climbing::Sides::kTeams,
                                       .payoff = climbing::Payoff::kPlaces,
                                       .players = kPlayers,
                                       .must_beat = true,
                                       .play_on = true,
                                       .partner_leads = true};

constexpr int partner_of(int seat) { return seat ^ 2; }

struct Rules {
  static constexpr std::uint8_t players = kPlayers;
  static constexpr std::uint8_t kRandomLevel = kAce + 1;

  std::uint8_t level = 0;  // of a deal outside any match

  static constexpr bool same_side(int seat, int other) { return kRace.same_side(seat, other); }

  bool operator==(const Rules&) const = default;
};

inline std::string_view name_of(const Rules&) { return kName; }
std::vector<Setting> settings_of(const Rules& rules);
Description description_of(const Rules& rules);

// Throws RulesError.
Rules make_rules(Options options = {});

}  // namespace shangyou::guandan
