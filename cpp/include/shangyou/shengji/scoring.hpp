#pragma once

// What the attackers' final total means for a round.

namespace shangyou::shengji {

struct RoundResult {
  bool held = false;  // whether the defenders stay the defenders
  int rise = 0;       // of the side that won, before a match stops it at some level

  // The defenders' rise, or minus the attackers'.
  constexpr int level_change() const { return held ? rise : -rise; }

  constexpr int payoff(bool defender) const {
    const int to_defenders = held ? rise : -rise - 1;
    return defender ? to_defenders : -to_defenders;
  }
};

constexpr RoundResult round_result(int decks, int points) {
  const int step = 20 * decks;
  if (points >= 2 * step) return {false, points / step - 2};
  return {true, points <= 0 ? 3 : points < step ? 2 : 1};
}

}  // namespace shangyou::shengji
