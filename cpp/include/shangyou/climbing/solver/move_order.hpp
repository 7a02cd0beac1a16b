#pragma once

#include <cstdint>
#include <numeric>
#include <span>

#include "shangyou/climbing/solver/heuristic_order.hpp"
#include "shangyou/climbing/solver/move_features.hpp"
#include "shangyou/search/proof.hpp"
#include "shangyou/search/thresholds.hpp"

namespace shangyou::climbing {

// Orders the moves of a node. A poor order costs time, never an answer.
// Returns whether the priorities are the fitted ones.
template <int N>
SHANGYOU_INLINE bool set_priorities(const Rules& rules, const Node<N>& node,
                                    Decompositions& decompositions, const Thresholds& thresholds,
                                    std::span<Candidate<Move>> candidates) {
  if (rules.plays_sets() || size(std::reduce(node.hands.begin(), node.hands.end())) <
                                thresholds.cards_for_move_features) {
    const HeuristicOrder rule(rules, node, decompositions);
    for (auto& [move, priority] : candidates) priority = rule(move);
    return false;
  }
  const MoveFeatures features(node, decompositions);
  const auto& weights = kFeatureWeights[features.situation()];
  for (auto& [move, priority] : candidates) {
    int sum = 0;
    features.each(move, [&](int index) { sum += weights[index]; });
    priority = sum;
  }
  return true;
}

}  // namespace shangyou::climbing
