#pragma once

#include <algorithm>
#include <array>

#include "shangyou/shengji/order.hpp"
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

// The attackers' first points are a step, and so is each 20 for every deck.
inline constexpr int kStepsToTakeOver = 3;

constexpr Points steps_reached(int decks, Points points) {
  return points <= 0 ? 0 : 1 + points / (20 * decks);
}

constexpr Points points_to_reach(int decks, Points steps) {
  return steps <= 1 ? 5 * steps : (steps - 1) * 20 * decks;
}

constexpr RoundResult round_result(int decks, Points points) {
  const Points beyond = steps_reached(decks, points) - kStepsToTakeOver;
  return beyond < 0 ? RoundResult{true, -beyond} : RoundResult{false, beyond};
}

// Where a match stands between rounds. Side 0 has the even seats.
struct Score {
  std::array<int, kSides> levels{};
  int dealer = 0;
  bool is_over = false;  // and then the defenders have won

  int defenders() const { return side_of(dealer); }
  int level() const { return levels[defenders()]; }

  void add_round(const Rules& rules, Points points) {
    const auto [held, rise] = round_result(rules.decks, points);
    is_over = held && level() == kAce;
    if (is_over) return;
    dealer = (dealer + (held ? kSides : 1)) % rules.players;
    // Only a side that has just held its level is free to leave a stop.
    const int stop = countr_zero((rules.must_play | bit(kAce)) & (0 - bit(level() + held)));
    levels[defenders()] = static_cast<int>(std::min<Points>(level() + rise, stop));
  }

  bool operator==(const Score&) const = default;
};

}  // namespace shangyou::shengji
