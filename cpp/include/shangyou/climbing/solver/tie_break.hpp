#pragma once

#include <tuple>

#include "shangyou/climbing/solver/move_features.hpp"

namespace shangyou::climbing {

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
auto tie_break(const Rules& rules, const Node<N>& node, const Move& move, bool wins_a_stake,
               Decompositions& decompositions) {
  const int seat = node.turns.turn;
  Node<N> next = node;
  next.play(rules, {move});
  const Hand hand = node.mover(), rest = next.hands[seat];
  const bool opponent_next = next.solo_moves() != node.solo_moves();
  const bool lets_opponent_out = opponent_next && as_one_play(rules, next.mover(), next.turns.top);
  const bool yields = move.is_pass() && (node.solo_moves() || !node.turns.by);
  const bool keeps_lead = next.turns.leading() && next.turns.turn == seat;
  const int plays =
      rules.plays_sets() ? popcount(ranks_in(rest) & ~kJokers) : decompositions[rest].plays;
  const bool runs_out = keeps_lead && mover_surely_wins(rules, next, decompositions);
  return std::tuple(wins_a_stake ? use_of_bombs(rules, hand, move) : 0, !rest, !lets_opponent_out,
                    !yields, -plays, runs_out, size(move.cards) > 1, -move.rank,
                    -ranks_spent(hand, rest));
}

}  // namespace shangyou::climbing
