#pragma once

#include <algorithm>
#include <cstdint>

#include "shangyou/climbing/state.hpp"
#include "shangyou/search/goal.hpp"

namespace shangyou::climbing {

enum class Objective : std::uint8_t { kWin, kPlace };

// Either objective sets one seat, the solo, against a team of all the others: a peasant's side
// wins just when the landlord does not. The score is minus the number of seats out before the
// solo, counting to one only for a win.
struct Goal {
  using State = climbing::State;

  int solo = 0;
  Objective objective = Objective::kWin;
  bool for_team = false;  // the value is told from the team's side

  static Goal of(const Rules& rules, int seat, Objective objective = Objective::kWin) {
    const bool peasant = rules.variant == Variant::kDouDizhu && seat;
    return {peasant ? 0 : seat, objective, peasant};
  }

  Bounds range(const State& state) const {
    const int most = objective == Objective::kWin ? 1 : state.players() - 1;
    const int place = state.place(solo), ahead = std::min(most, place ? place - 1 : state.finished);
    return {place ? -ahead : -most, -ahead};
  }

  bool decided(const State& state) const { return range(state).exact(); }
  bool raises(const State& state) const { return state.turn() == solo; }

  Bounds value(Bounds score) const {
    if (objective == Objective::kPlace) return {1 - score.high, 1 - score.low};
    return for_team ? Bounds{-score.high, -score.low} : Bounds{1 + score.low, 1 + score.high};
  }
};

}  // namespace shangyou::climbing
