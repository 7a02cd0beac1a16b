#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "shangyou/climbing/state.hpp"
#include "shangyou/search/goal.hpp"

namespace shangyou::climbing {

enum class Objective : std::uint8_t { kWin, kPlace, kPayoff };
inline constexpr std::array<std::string_view, 3> kObjectiveNames = {"win", "place", "payoff"};

constexpr bool can_play_for(const Rules& rules, Objective objective) {
  if (objective == Objective::kPlace) return rules.play_on && !rules.has_teams();
  return objective == Objective::kWin || rules.has_stake();
}

// Every objective sets one seat, the solo, against a team of all the others: a peasant's side
// wins just when the landlord does not. In a game of teams the solo's partners count as the solo.
// The score is minus the number of seats out before the
// solo, counting to one only for a win. For the payoff, which is Dou Dizhu's, each raise of the
// stake takes the score one further up from 0, or down from -1.
struct Goal {
  using State = climbing::State;

  int solo = 0;
  Objective objective = Objective::kWin;
  bool for_team = false;  // the value is told from the team's side
  Stake stake{};          // of the seat that it is told for

  static Goal of(const Rules& rules, int seat, Objective objective = Objective::kWin) {
    const bool peasant = rules.has_landlord() && seat;
    return {peasant ? 0 : seat, objective, peasant, Stake::of(rules, seat)};
  }

  Bounds range(const State& state) const {
    if (objective == Objective::kPayoff) return range_of_raises(state);
    if (objective == Objective::kWin) {
      if (!state.finished) return {-1, 0};
      return state.won(solo) ? Bounds{0, 0} : Bounds{-1, -1};
    }
    const int place = state.place(solo);
    return place ? Bounds{1 - place, 1 - place} : Bounds{1 - state.players(), -state.finished};
  }

  bool decided(const State& state) const { return range(state).exact(); }
  bool raises(const State& state, int seat) const { return state.rules.same_side(seat, solo); }
  bool raises(const State& state) const { return raises(state, state.turn()); }

  Bounds value(Bounds score) const {
    if (objective == Objective::kPlace) return {1 - score.high, 1 - score.low};
    if (objective == Objective::kWin)
      return for_team ? Bounds{-score.high, -score.low} : Bounds{1 + score.low, 1 + score.high};
    const int low = payoff(score.low), high = payoff(score.high);
    return for_team ? Bounds{-high, -low} : Bounds{low, high};
  }

  bool operator==(const Goal&) const = default;

 private:
  int payoff(int score) const {
    return score < 0 ? -stake.raised(-1 - score) : stake.raised(score);
  }

  static Bounds range_of_raises(const State& state) {
    if (state.is_over()) {
      const int raises = state.bombs + state.is_spring();
      const int score = state.won(0) ? raises : -1 - raises;
      return {score, score};
    }
    int most = state.bombs + state.rules.spring;
    for (const Hand hand : state.hands) most += count_bombs(state.rules, hand);
    return {-1 - most, most};
  }
};

}  // namespace shangyou::climbing
