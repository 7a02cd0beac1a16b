#pragma once

#include <cstdint>
#include <numeric>
#include <span>

#include "shangyou/climbing/solver/facts.hpp"
#include "shangyou/climbing/solver/thumb.hpp"
#include "shangyou/search/proof.hpp"

namespace shangyou::climbing {

// Fitted by bench/fit/climbing.cpp, so that the move with the smallest proof comes first.
extern const std::int16_t kFactWeights[Facts::kSituations][Facts::kCases];

// Orders the moves of a node. A poor order costs time, never an answer.
// Returns whether the merits are the fitted ones.
template <int N>
SHANGYOU_INLINE bool set_merits(const Rules& rules, const Node<N>& node, Outlines& outlines,
                                std::span<Candidate<Move>> candidates) {
  // With fewer cards, a mistake costs less than gathering the facts does.
  constexpr int kFewestCardsForFacts = 14;
  if (rules.plays_sets() ||
      size(std::reduce(node.hands.begin(), node.hands.end())) < kFewestCardsForFacts) {
    const RuleOfThumb rule(rules, node, outlines);
    for (auto& [move, merit] : candidates) merit = rule(move);
    return false;
  }
  const Facts facts(node, outlines);
  const auto& weights = kFactWeights[facts.situation()];
  for (auto& [move, merit] : candidates) {
    int sum = 0;
    facts.each(move, [&](int index) { sum += weights[index]; });
    merit = sum;
  }
  return true;
}

}  // namespace shangyou::climbing
