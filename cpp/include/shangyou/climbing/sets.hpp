#pragma once

#include "shangyou/climbing/rules.hpp"

// The plays of Puke, a PlayType at a time: one for each choice of jokers and number of other cards.
// Jokers alone are a type with one play, whose body is its lowest joker.

namespace shangyou::climbing {

inline constexpr Ranks kSetRanks = kAllRanks - kJokers - kThree;

// Visits every choice of at most `most` of the hand's jokers, with their number.
template <class Visit>
SHANGYOU_INLINE bool each_joker_choice(Hand hand, int most, Visit visit) {
  for (int big = 0; big <= count(hand, kBigJoker) && big <= most; ++big)
    for (int small = 0; small <= count(hand, kSmallJoker) && small + big <= most; ++small)
      if (!visit(only(kSmallJoker) * small + only(kBigJoker) * big, small + big)) return false;
  return true;
}

template <class Visit>
SHANGYOU_INLINE bool each_set_lead(const Rules& rules, Hand hand, Visit& visit) {
  const int threes = count(hand, 0);
  return each_joker_choice(hand, kRanks, [&](Hand jokers, int filled) {
    if (filled && !visit(PlayType{kSet, filled, only(lowest_rank(jokers)), jokers})) return false;
    const bool ends = hand - jokers == static_cast<Hand>(threes);
    for (int width = 1;; ++width) {
      const Ranks held = at_least_wide(hand, width) & ~kJokers;
      if (!held) return true;
      const bool threes_may_go = width < threes ? rules.spare_threes : ends;
      if (!visit(PlayType{kSet, width + filled, held & (threes_may_go ? kAllRanks : kSetRanks),
                          jokers}))
        return false;
    }
  });
}

// The ranks that the lowest card of a set with these jokers may have, if it is to beat `top`.
constexpr Ranks beating_ranks(const Rules& rules, Hand jokers, const Move& top) {
  switch (rules.jokers) {
    case Jokers::kRanked:  // nothing is above an R, and only an R is above a B
      return count(top.cards, kBigJoker) || count(jokers, kBigJoker) < count(top.cards, kSmallJoker)
                 ? 0
                 : above(top.rank);
    case Jokers::kWild:
      return above(top.rank);
    case Jokers::kTrump:
      return cards_of(top.cards, kJokers) ? 0 : jokers ? kAllRanks : above(top.rank);
  }
  return 0;
}

template <class Visit>
SHANGYOU_INLINE bool each_set_answer(const Rules& rules, Hand hand, const Move& top, Visit& visit) {
  return each_joker_choice(hand, top.length, [&](Hand jokers, int filled) {
    const Ranks held = filled == top.length ? only(lowest_rank(jokers))
                                            : at_least_wide(hand, top.length - filled) & kSetRanks;
    return visit(PlayType{kSet, top.length, held & beating_ranks(rules, jokers, top), jokers});
  });
}

}  // namespace shangyou::climbing
