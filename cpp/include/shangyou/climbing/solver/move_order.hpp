#pragma once

#include <cstdint>
#include <span>

#include "shangyou/climbing/solver/move_features.hpp"
#include "shangyou/climbing/solver/set_move_features.hpp"
#include "shangyou/search/proof.hpp"

namespace shangyou::climbing {

template <class Features>
SHANGYOU_INLINE void add_up_weights(const Features& features,
                                    const std::int16_t (*by_situation)[Features::kCases],
                                    std::span<Candidate<Play>> candidates) {
  const auto& weights = by_situation[features.situation()];
  for (auto& [move, priority] : candidates) {
    int sum = 0;
    features.each(move, [&](int index) { sum += weights[index]; });
    priority = sum;
  }
}

// Orders the moves of a node. A poor order costs time, never an answer.
template <int N>
SHANGYOU_INLINE void set_priorities(const Rules& rules, const Node<N>& node,
                                    Decompositions& decompositions,
                                    std::span<Candidate<Play>> candidates) {
  if (rules.plays_sets())
    add_up_weights(SetMoveFeatures(node), kSetWeights, candidates);
  else
    add_up_weights(MoveFeatures(node, decompositions),
                   node.outs_to_lose > 1 ? kPlaceWeights : kFeatureWeights, candidates);
}

}  // namespace shangyou::climbing
