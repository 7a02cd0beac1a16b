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
class RuleOfThumb {
 public:
  template <int N>
  SHANGYOU_INLINE RuleOfThumb(const Rules& rules, const Node<N>& node, Outlines& outlines)
      : rules_(rules),
        outlines_(outlines),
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
    return kLead * leads - kPlay * outlines_[hand].plays;
  }

  const Rules& rules_;
  Outlines& outlines_;
  Hand hand_;
  bool over_mate_;
  std::array<Ranks, 4> rivals_{};  // the ranks at which some opponent holds each width
};

}  // namespace shangyou::climbing
