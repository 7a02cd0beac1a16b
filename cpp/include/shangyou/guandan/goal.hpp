#pragma once

#include <array>
#include <string_view>

#include "shangyou/guandan/state.hpp"
#include "shangyou/search/goal.hpp"

namespace shangyou::guandan {

enum class Objective : std::uint8_t { kWin, kPayoff };
inline constexpr std::array<std::string_view, 2> kObjectiveNames = {"win", "payoff"};

// The score of the even seats:
//
//   score   -3  -2  -1   0   1   2
//   payoff  -3  -2  -1   1   2   3
//
// These are the scores that the seats which are out leave possible.
inline Bounds scores_left(const Race& race) {
  if (!race.finished) return {-3, 2};
  const int stake = race.is_over() ? race.teams_stake(kRace) : 0;
  const Bounds winners{stake ? stake - 1 : 0, stake ? stake - 1 : 3 - race.finished};
  return race.order[0] % 2 ? Bounds{-1 - winners.high, -1 - winners.low} : winners;
}

// For the win, the score is held to -1 or 0. So a target means the same under both objectives.
struct Goal {
  using State = guandan::State;

  int side = 0;  // that the value is told for
  Objective objective = Objective::kWin;

  static Goal of(int seat, Objective objective = Objective::kWin) { return {seat % 2, objective}; }

  Bounds range(const State& state) const {
    const Bounds left = scores_left(state);
    if (objective == Objective::kPayoff) return left;
    return {std::clamp(left.low, -1, 0), std::clamp(left.high, -1, 0)};
  }
  bool decided(const State& state) const { return range(state).exact(); }
  bool raises(const State&, int seat) const { return seat % 2 == 0; }
  bool raises(const State& state) const { return raises(state, state.turn()); }

  Bounds value(Bounds score) const {
    if (side) score = {-1 - score.high, -1 - score.low};
    const auto worth = [&](int own) { return own + (own >= 0 || objective == Objective::kWin); };
    return {worth(score.low), worth(score.high)};
  }

  bool operator==(const Goal&) const = default;
};

}  // namespace shangyou::guandan
