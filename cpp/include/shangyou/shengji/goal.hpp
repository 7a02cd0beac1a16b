#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "shangyou/core/errors.hpp"
#include "shangyou/search/goal.hpp"
#include "shangyou/shengji/scoring.hpp"
#include "shangyou/shengji/state.hpp"

namespace shangyou::shengji {

// The most that the kitty can be multiplied by, with these hands and this trick on the table.
inline Points greatest_kitty_factor(const Rules& rules, const Order& order,
                                    std::span<const Cards> hands, const Trick& trick) {
  Points factor = std::max<Points>(2, kitty_factor(rules, trick.shape));
  if (rules.kitty_multiplier == KittyMultiplier::kFlat) return factor;
  for (const Cards hand : hands)
    for (int suit = 0; suit < kSuits; ++suit)
      if (const Cards held = hand & order.suit_faces(suit))
        factor = std::max(factor, kitty_factor(rules, shape_of(order, held)));
  return factor;
}

// The attackers' final total; whether a seat's side defends the next round; or its payoff.
enum class Objective : std::uint8_t { kPoints, kWin, kPayoff };
inline constexpr std::array<std::string_view, 3> kObjectiveNames = {"points", "win", "payoff"};

// The attackers raise the score. It counts their final points in fives, or else the steps of
// scoring.hpp that they reach: only the one that takes over, for a win.
struct Goal {
  using State = shengji::State;

  Objective objective = Objective::kPoints;
  int decks = 2;
  bool for_defender = false;  // the value is told from the defenders' side

  static constexpr Points kMostKittyPoints = 1'000'000'000;

  static Goal of(const State& state, int seat = 0, Objective objective = Objective::kPoints) {
    if (kitty_bound(state) > kMostKittyPoints || state.points > kMostKittyPoints)
      throw Error("too_large",
                  "the {argument} could be worth more than {most} points here, which is past the "
                  "solver's limit",
                  "kitty", kMostKittyPoints);
    return {objective, state.rules.decks, !state.attacks(seat)};
  }

  Bounds range(const State& state) const {
    Points open = state.trick.points + kitty_bound(state);
    for (const Cards hand : state.hands) open += state.order.points(hand);
    return {score_of(state.points), score_of(state.points + open)};
  }

  bool decided(const State& state) const {
    return objective == Objective::kPoints ? state.is_over() : range(state).exact();
  }
  bool raises(const State& state, int seat) const { return state.attacks(seat); }
  bool raises(const State& state) const { return raises(state, state.turn()); }

  Bounds value(Bounds score) const {
    const int low = value_of(score.low), high = value_of(score.high);
    return {std::min(low, high), std::max(low, high)};
  }

  int score_of(Points points) const {
    if (objective == Objective::kPoints) return static_cast<int>(points / 5);
    if (objective == Objective::kWin) return !round_result(decks, points).held;
    return static_cast<int>(steps_reached(decks, points));
  }

  // The fewest that make this score.
  Points points_for(int score) const {
    if (objective == Objective::kPoints) return 5 * score;
    return points_to_reach(decks, objective == Objective::kWin ? score * kStepsToTakeOver : score);
  }

  bool operator==(const Goal&) const = default;

 private:
  int value_of(int score) const {
    if (objective == Objective::kPoints) return 5 * score;
    const RoundResult result = round_result(decks, points_for(score));
    return objective == Objective::kWin ? result.held == for_defender
                                        : static_cast<int>(result.payoff(for_defender));
  }

  static Points kitty_bound(const State& state) {
    const int buried = state.is_over() ? 0 : state.order.points(state.kitty);
    return buried
               ? buried * greatest_kitty_factor(state.rules, state.order, state.hands, state.trick)
               : 0;
  }
};

}  // namespace shangyou::shengji
