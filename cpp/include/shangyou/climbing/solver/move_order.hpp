#pragma once

#include <cstdint>
#include <span>
#include <tuple>

#include "shangyou/climbing/solver/move_features.hpp"
#include "shangyou/climbing/solver/set_move_features.hpp"
#include "shangyou/search/proof.hpp"

// The order in which moves are tried: by a search, and when a line is chosen among equal moves.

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
SHANGYOU_NOINLINE SHANGYOU_FLATTEN void set_priorities(const Rules& rules, const Node<N>& node,
                                                       Decompositions& decompositions,
                                                       std::span<Candidate<Play>> candidates) {
  if (rules.plays_sets())
    add_up_weights(SetMoveFeatures(node), kSetWeights, candidates);
  else
    add_up_weights(MoveFeatures(node, decompositions),
                   node.outs_to_lose > 1 ? kPlaceWeights : kFeatureWeights, candidates);
}

// For a side that wins Dou Dizhu: how well a move uses the mover's bombs. Going out with none left
// is best, then playing one, then keeping them all.
constexpr int use_of_bombs(const Rules& rules, Hand hand, const Move& move) {
  const Hand rest = hand - move.cards;
  if (count_bombs(rules, hand) > count_bombs(rules, rest) + move.doubles_stake()) return 0;
  return !rest ? 3 : move.doubles_stake() ? 2 : 1;
}

// How much a person would like a move among others of the same value, so that a winner hurries and
// a loser resists. Each consideration outweighs all those after it.
template <int N>
auto tie_break(const Rules& rules, const Shortcuts& shortcuts, const Node<N>& node,
               const Move& move, bool wins_a_stake, Decompositions& decompositions) {
  const int seat = node.turns.turn;
  Node<N> next = node;
  next.play(rules, {move});
  const Hand hand = node.mover(), rest = next.hands[seat];
  const bool opponent_next = next.solo_moves() != node.solo_moves();
  const bool lets_opponent_out = opponent_next && as_one_play(rules, next.mover(), next.turns.top);
  const bool yields = move.is_pass() && node.solo_moves() != node.is_solo(node.turns.by);
  const bool keeps_lead = next.turns.leading() && next.turns.turn == seat;
  const int plays =
      rules.plays_sets() ? popcount(ranks_in(rest) & ~kJokers) : decompositions[rest].plays();
  const bool runs_out =
      keeps_lead && shortcuts.sure_wins && mover_surely_wins(rules, next, decompositions);
  return std::tuple(wins_a_stake ? use_of_bombs(rules, hand, move) : 0, !rest, !lets_opponent_out,
                    !yields, -plays, runs_out, size(move.cards) > 1, -move.rank,
                    -ranks_spent(hand, rest));
}

}  // namespace shangyou::climbing
