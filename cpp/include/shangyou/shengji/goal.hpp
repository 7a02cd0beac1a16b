#pragma once

#include <algorithm>
#include <span>

#include "shangyou/core/errors.hpp"
#include "shangyou/search/goal.hpp"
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

// The attackers raise their final points. The score counts them in fives.
struct Goal {
  using State = shengji::State;

  static constexpr Points kMostKittyPoints = 1'000'000'000;

  static Goal of(const State& state) {
    if (kitty_bound(state) > kMostKittyPoints || state.points > kMostKittyPoints)
      throw Error("too_large",
                  "the {argument} could be worth more than {most} points here, which is past the "
                  "solver's limit",
                  "kitty", kMostKittyPoints);
    return {};
  }

  Bounds range(const State& state) const {
    Points open = state.trick.points + kitty_bound(state);
    for (const Cards hand : state.hands) open += state.order.points(hand);
    const auto taken = static_cast<int>(state.points / 5);
    return {taken, taken + static_cast<int>(open / 5)};
  }

  bool decided(const State& state) const { return state.is_over(); }
  bool raises(const State& state) const { return state.attacks(state.turn()); }
  Bounds value(Bounds score) const { return {5 * score.low, 5 * score.high}; }

 private:
  static Points kitty_bound(const State& state) {
    const int buried = state.is_over() ? 0 : state.order.points(state.kitty);
    return buried
               ? buried * greatest_kitty_factor(state.rules, state.order, state.hands, state.trick)
               : 0;
  }
};

}  // namespace shangyou::shengji
