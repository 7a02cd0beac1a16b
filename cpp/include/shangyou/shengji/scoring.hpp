#pragma once

#include <array>

#include "shangyou/shengji/rules.hpp"

// What the attackers' final total means for a round and for a match.

namespace shangyou::shengji {

struct RoundResult {
  bool held = false;  // whether the defenders stay the defenders
  Points rise = 0;    // of the side that won, before a match stops it at some level

  // The defenders' rise, or minus the attackers'.
  constexpr Points level_change() const { return held ? rise : -rise; }

  constexpr Points payoff(bool defender) const {
    const Points to_defenders = held ? rise : -rise - 1;
    return defender ? to_defenders : -to_defenders;
  }
};

constexpr RoundResult round_result(int decks, Points points) {
  const int step = 20 * decks;
  if (points >= 2 * step) return {false, points / step - 2};
  return {true, points <= 0 ? 3 : points < step ? 2 : 1};
}

// Where a match stands between rounds. Side 0 has the even seats.
struct Score {
  std::array<int, 2> levels{};
  int dealer = 0;
  bool is_over = false;  // and then the defenders have won

  int defenders() const { return dealer & 1; }
  int level() const { return levels[defenders()]; }

  void add_round(const Rules& rules, Points points);

  bool operator==(const Score&) const = default;
};

}  // namespace shangyou::shengji
