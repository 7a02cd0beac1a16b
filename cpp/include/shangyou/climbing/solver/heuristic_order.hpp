#pragma once

#include "shangyou/climbing/solver/sure_win.hpp"

namespace shangyou::climbing {

// The sum of the ranks that a move gives up, each counted from 9s. The product holds running
// totals.
constexpr int ranks_spent(Hand hand, Hand rest) {
  const Ranks gone = ranks_in(hand) & ~ranks_in(rest);
  return 9 * popcount(gone) - size(gone * kAllRanks);
}

// How promising a move looks, by the hand that it leaves.
class HeuristicOrder {
 public:
  template <int N>
  SHANGYOU_INLINE HeuristicOrder(const Rules& rules, const Node<N>& node,
                                 Decompositions& decompositions)
      : rules_(rules),
        decompositions_(decompositions),
        hand_(node.mover()),
        over_mate_(node.turns.by && !node.solo_moves()) {
    node.each_opponent(node.turns.turn, [&](Hand rival) {
      for (int width = 1; width <= 3; ++width) rivals_[width] |= at_least_wide(rival, width);
    });
  }

  SHANGYOU_INLINE int operator()(const Move& move) const {
    const Hand rest = hand_ - move.cards;
    const int kept = rules_.plays_sets() ? of_sets(rest) : of_patterns(rest);
    if (move.is_pass()) return kept + (over_mate_ ? kPlay / 2 : -3 * kPlay);
    const int width = kBodyWidth[move.pattern];
    const bool keeps_lead =
        !rules_.plays_sets() && (width == 4 || move.doubles_stake() ||
                                 !(run_starts(rivals_[width], move.length) & above(move.rank)));
    const int spent = ranks_spent(hand_, rest);
    return kept + keeps_lead * kLead - spent * kRank;
  }

 private:
  // One play fewer to make; having the lead once, which lets a hand make one; a step in rank.
  static constexpr int kPlay = 100, kLead = 80, kRank = 5;

  int of_sets(Hand hand) const {
    return kLead * size(cards_of(hand, kJokers)) - kPlay * popcount(ranks_in(hand) & kSetRanks);
  }

  int of_patterns(Hand hand) const {
    const Ranks tops = kAllRanks & ~below_top(rivals_[1]);
    const int leads = size(cards_of(hand, tops)) + 2 * popcount(at_least(hand, 4)) +
                      popcount(at_least(hand, 2) & ~below_top(rivals_[2]) & ~tops);
    return kLead * leads - kPlay * decompositions_[hand].plays;
  }

  const Rules& rules_;
  Decompositions& decompositions_;
  Hand hand_;
  bool over_mate_;
  std::array<Ranks, 4> rivals_{};  // the ranks at which some opponent holds each width
};

// How much a person would like a move among others of the same value, so that a winner hurries and
// a loser resists. Each consideration outweighs all those after it.
template <int N>
int tie_break(const Rules& rules, const Node<N>& node, const Move& move,
              Decompositions& decompositions) {
  const int seat = node.turns.turn;
  Node<N> next = node;
  next.play(rules, move);
  const Hand rest = next.hands[seat];
  const bool opponent_next = next.solo_moves() != node.solo_moves();
  const bool lets_opponent_out = opponent_next && as_one_play(rules, next.mover(), next.turns.top);
  const bool yields = move.is_pass() && (node.solo_moves() || !node.turns.by);
  const bool keeps_lead = next.turns.leading() && next.turns.turn == seat;
  const int plays =
      rules.plays_sets() ? popcount(ranks_in(rest) & ~kJokers) : decompositions[rest].plays;
  const bool runs_out = keeps_lead && mover_surely_wins(rules, next, decompositions);

  constexpr int kHeuristicRange = 1 << 13;
  int rank = 0;
  for (const bool good : {!rest, !lets_opponent_out, !yields}) rank = 2 * rank + good;
  rank = 2 * (kRanks * rank - plays) + runs_out;
  return rank * kHeuristicRange + HeuristicOrder(rules, node, decompositions)(move);
}

}  // namespace shangyou::climbing
