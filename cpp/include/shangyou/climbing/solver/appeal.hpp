#pragma once

#include "shangyou/climbing/solver/thumb.hpp"

namespace shangyou::climbing {

// How much a person would like a move among others of the same value, so that a winner hurries and
// a loser resists. Each consideration outweighs all those after it.
template <int N>
int appeal(const Rules& rules, const Node<N>& node, const Move& move, Outlines& outlines) {
  const int seat = node.turns.turn;
  Node<N> next = node;
  next.play(rules, move);
  const Hand rest = next.hands[seat];
  const bool opponent_next = next.solo_moves() != node.solo_moves();
  const bool lets_opponent_out = opponent_next && as_one_play(rules, next.mover(), next.turns.top);
  const bool yields = move.is_pass() && (node.solo_moves() || !node.turns.by);
  const bool keeps_lead = next.turns.leading() && next.turns.turn == seat;
  const int plays = rules.plays_sets() ? popcount(ranks_in(rest) & ~kJokers) : outlines[rest].plays;
  const bool runs_out = keeps_lead && mover_surely_wins(rules, next, outlines);

  constexpr int kThumbRange = 1 << 13;
  int rank = 0;
  for (const bool good : {!rest, !lets_opponent_out, !yields}) rank = 2 * rank + good;
  rank = 2 * (kRanks * rank - plays) + runs_out;
  return rank * kThumbRange + RuleOfThumb(rules, node, outlines)(move);
}

}  // namespace shangyou::climbing
