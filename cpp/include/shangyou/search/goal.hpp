#pragma once

#include <concepts>

#include "shangyou/core/game.hpp"

namespace shangyou {

struct Bounds {
  int low = 0, high = 0;

  bool exact() const { return low == high; }
  bool operator==(const Bounds&) const = default;
};

// What is played for. One side raises an integer score and the other lowers it; turns need not
// alternate between them.
template <class G>
concept Goal = std::regular<G> && GameState<typename G::State> &&
               requires(const G goal, const typename G::State state) {
                 // Scores that the rules alone leave possible. Exact once the goal is decided.
                 { goal.range(state) } -> std::same_as<Bounds>;
                 { goal.decided(state) } -> std::same_as<bool>;
                 // Does the seat to move want a high score? Does some other seat?
                 { goal.raises(state) } -> std::same_as<bool>;
                 { goal.raises(state, int{}) } -> std::same_as<bool>;
                 { goal.value(Bounds{}) } -> std::same_as<Bounds>;  // scores in the user's terms
               };

template <Goal G>
bool value_rises_with_score(const G& goal) {
  return goal.value({1, 1}).low > goal.value({0, 0}).low;
}

}  // namespace shangyou
