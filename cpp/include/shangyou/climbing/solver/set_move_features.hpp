#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "shangyou/climbing/solver/sure_win.hpp"
#include "shangyou/search/move_features.hpp"

namespace shangyou::climbing {

// What the move order knows about a move of Puke. A team does best to get one seat out, the
// *finisher*, while the others lead to it and take the lead back from the solo.
template <int N>
class SetMoveFeatures {
 public:
  // The mover is one of two seats, the solo, the finisher, or a helper before or after it; and it
  // leads, or follows an opponent, the finisher or a helper.
  static constexpr int kSituations = 5 * 4;
  static constexpr int kCases = 848;  // of all the features in `each`, which the fit checks

  SHANGYOU_INLINE explicit SetMoveFeatures(const Node<N>& node)
      : hand_(node.mover()), top_(node.to_beat()) {
    const int seat = node.turns.turn;
    int rival_groups = kRanks;
    node.each_opponent(seat, [&](int other) {
      rivals_.add(node.hands[other]);
      rival_ = node.hands[other];
      rival_groups = std::min(rival_groups, popcount(ranks_in(node.hands[other]) & kSetRanks) -
                                                node.deferred[other] / 2);
    });
    rival_groups_ = std::max(rival_groups, 0);
    for (int width = 1; width <= kWidest; ++width)
      beatable_[width] = below_top(rivals_.held[width]);
    top_ranks_ = kSetRanks & ~up_to_highest(rivals_.held[1]);
    shortfall_ = best_shortfall_ = shortfall(hand_);

    int finisher = seat;
    if (N > 2 && seat) {
      int least = 16 * shortfall_ - seat;
      node.each_opponent(0, [&](int mate) {
        if (mate == seat) return;
        mates_.add(node.hands[mate]);
        // Those after the solo's play and before the solo's next turn can still beat it.
        if (mate > seat) later_.add(node.hands[mate]);
        if (const int cost = 16 * shortfall(node.hands[mate]) - mate; cost < least) {
          least = cost;
          finisher = mate;
        }
      });
      best_shortfall_ = shortfall(node.hands[finisher]);
      if (finisher != seat) finisher_ = node.hands[finisher];
    }
    rival_winners_ = rival_winners(hand_);
    const int role = popcount(node.turns.live) == 2 ? 0
                     : !seat                        ? 1
                     : seat == finisher             ? 2
                                                    : 3 + (seat > finisher);
    const int by = node.turns.by;
    situation_ = 4 * role + (node.turns.leading() ? 0 : !seat || !by ? 1 : 2 + (by != finisher));
  }

  int situation() const { return situation_; }

  // Visits the case of each feature, as an index below kCases. Returns the number of cases.
  template <class Visit>
  SHANGYOU_INLINE int each(const Move& move, Visit visit) const {
    const bool pass = move.is_pass();
    const Move& play = pass ? top_ : move;
    const Hand rest = hand_ - move.cards;
    const int width = std::min<int>(play.length, kWidest);
    const bool with_jokers = cards_of(play.cards, kJokers);
    const Ranks body = only(play.rank), higher = with_jokers ? 0 : above(play.rank);
    const Ranks answers = rivals_.held[width] & higher;
    const bool by_jokers =
        rivals_.jokers && !count(play.cards, kBigJoker) &&
        (rivals_.jokers >= width || rivals_.held[width - rivals_.jokers] & above(play.rank));

    // The play that will be on the table is unbeatable, or beaten by jokers only, or by any set.
    const Bin outcome{3 * pass + (answers ? 2 : by_jokers), 6};
    const Bin size_of_set{width - 1, kWidest};
    const Ranks over_answers = ~up_to_highest(answers | body);
    const Bin regained{(at_least_wide(rest, width) & kSetRanks & over_answers ? 1 : 0) +
                           (mates_.held[width] & over_answers ? 2 : 0),
                       4};
    const Ranks finishers = at_least_wide(finisher_, width) & higher & kSetRanks;
    const Ranks whole = finishers & ~at_least_wide(finisher_, width + 1);
    const Bin finisher_sheds{whole & beatable_[width] ? 3 : whole ? 2 : finishers != 0, 4};
    const Bin later_mates{
        later_.held[width] & over_answers & higher ? 2 : (later_.held[width] & higher) != 0, 3};
    const int left_short = shortfall(rest);
    const Ranks groups = ranks_in(rest) & kSetRanks;
    const Bin split{pass || play.rank >= kSmallJoker ? 0
                    : !play.rank                     ? 3
                                                     : count(rest, play.rank),
                    4};
    const Bin like_groups_below{popcount(groups & at_least_wide(rest, width) &
                                         ~at_least_wide(rest, width + 1) & (body - 1)),
                                3};
    const Bin behind_finisher{shortfall_ - best_shortfall_, 4};

    FeatureCounter<Visit> feature{visit};
    feature(outcome, size_of_set, split);
    feature(outcome, Bin{count(move.cards, kSmallJoker), 3}, Bin{count(move.cards, kBigJoker), 3},
            Bin{rivals_.jokers, 2});
    feature(outcome, Bin{std::max(0, left_short - shortfall_ + kWeak), 2 * kWeak + 1});
    feature(outcome, Bin{std::max(0, left_short / kWeak + 2), 10});
    feature(outcome, regained, finisher_sheds);
    feature(outcome, later_mates, Bin{best_shortfall_ > 0, 2});
    feature(Bin{pass, 2}, size_of_set, Bin{popcount(answers), 6});
    feature(outcome, like_groups_below, Bin{popcount(groups & (body - 1)), 3});
    feature(Bin{pass, 2}, Bin{play.rank, kRanks});
    feature(outcome, Bin{rival_groups_, 5});
    feature(outcome, behind_finisher, Bin{popcount(groups), 3});
    feature(outcome, Bin{winners(rest), 4}, Bin{rival_winners_, 4});
    feature(Bin{pass, 2}, Bin{rival_winners_, 4}, Bin{rival_winners(rest) - rival_winners_, 2},
            Bin{rival_groups_ / 2, 5});
    return feature.cases;
  }

 private:
  static constexpr int kWidest = 4, kWeak = 3;

  struct Side {
    std::array<Ranks, kWidest + 1> held{};  // by width, without jokers
    int jokers = 0;                         // the most in one hand

    SHANGYOU_INLINE void add(Hand hand) {
      for (int width = 1; width <= kWidest; ++width)
        held[width] |= at_least_wide(hand, width) & kSetRanks;
      jokers = std::max(jokers, size(cards_of(hand, kJokers)));
    }
  };

  // The jokers and the groups of a hand that no set without jokers can beat.
  SHANGYOU_INLINE int winners(Hand hand) const {
    return size(cards_of(hand, kJokers)) + popcount(strong_groups(hand));
  }

  // The same for the last opponent, against this hand and its teammates.
  SHANGYOU_INLINE int rival_winners(Hand hand) const {
    Ranks strong = 0;
    for (int width = 1; width <= kWidest; ++width)
      strong |= at_least_wide(rival_, width) &
                ~below_top(mates_.held[width] | (at_least_wide(hand, width) & kSetRanks));
    return size(cards_of(rival_, kJokers)) + popcount(strong & kSetRanks);
  }

  SHANGYOU_INLINE Ranks strong_groups(Hand hand) const {
    Ranks strong = 0;
    for (int width = 1; width <= kWidest; ++width)
      strong |= at_least_wide(hand, width) & ~beatable_[width];
    return strong & kSetRanks;
  }

  // About how far a hand is from a sure win: its beatable groups, less the cards that win a lead.
  SHANGYOU_INLINE int shortfall(Hand hand) const {
    const Ranks groups = ranks_in(hand) & kSetRanks, strong = strong_groups(hand);
    return kWeak * (popcount(groups & ~strong) - size(cards_of(hand, kJokers))) -
           size(cards_of(hand, top_ranks_)) - popcount(strong);
  }

  Hand hand_, finisher_ = 0;  // the second is empty unless the mover is a helper
  Hand rival_ = 0;
  Move top_;
  Side rivals_, mates_, later_;
  std::array<Ranks, kWidest + 1> beatable_;
  Ranks top_ranks_;
  int shortfall_, best_shortfall_, rival_groups_, rival_winners_, situation_;
};

// Fitted by bench/fit/climbing.cpp, so that the move with the smallest proof comes first.
extern const std::int16_t kSetWeights[SetMoveFeatures<2>::kSituations][SetMoveFeatures<2>::kCases];

}  // namespace shangyou::climbing
