#pragma once

#include "shangyou/climbing/rules.hpp"

// The plays of Zheng Shang You and Dou Dizhu, as families.

namespace shangyou::climbing {

// Visits each way to add `wanted` more kickers of `width` cards, from the ranks in `from`.
template <class Visit>
bool each_kicker_choice(Hand chosen, Hand spare, Ranks from, int width, int wanted, Ranks extending,
                        Visit& visit) {
  for (Ranks ranks = at_least(spare, width) & from; ranks; ranks &= ranks - 1) {
    const Ranks rank = lowest_bit(ranks);
    const Hand kickers = chosen + rank * width;
    // Kickers may not hold a bomb, the rocket, or a trio that would extend the body.
    if (at_least(kickers, 4) || (at_least(kickers, 3) & extending) || has_both_jokers(kickers))
      continue;
    if (!(wanted == 1 ? visit(kickers)
                      : each_kicker_choice(kickers, spare - rank * width, ranks, width, wanted - 1,
                                           extending, visit)))
      return false;
  }
  return true;
}

// Visits every set of kickers that `hand` can add to a body, lowest first.
template <class Visit>
bool each_kickers(const Rules& rules, Hand hand, Pattern pattern, int length, Ranks body,
                  Visit visit) {
  return each_kicker_choice(0, hand & ~(body * 15), kAllRanks, kKickerWidth[pattern],
                            kicker_count(pattern, length),
                            (body << 4 | body >> 4) & rules.chainable(), visit);
}

template <class Visit>
SHANGYOU_INLINE bool each_chain_family(const Rules& rules, Pattern pattern, Ranks ranks,
                                       int shortest, int longest, Visit& visit) {
  if (!rules.allows(pattern)) return true;
  Ranks lows = run_starts(ranks & rules.chainable(), shortest);
  for (int length = shortest; lows && length <= longest; ++length, lows &= lows >> 4)
    if (!visit(Family{pattern, length, lows, 0})) return false;
  return true;
}

// The bombs above `floor`, then the rocket.
template <class Visit>
SHANGYOU_INLINE bool each_bomb_family(const Rules& rules, Hand hand, Ranks floor, Visit& visit) {
  const Ranks bombs = at_least(hand, 4) & floor;
  return (!bombs || !rules.allows(kBomb) || visit(Family{kBomb, 1, bombs, 0})) &&
         (!has_both_jokers(hand) || !rules.allows(kRocket) ||
          visit(Family{kRocket, 2, only(kSmallJoker), 0}));
}

template <class Visit>
SHANGYOU_INLINE bool each_pattern_lead(const Rules& rules, Hand hand, Visit& visit) {
  const Ranks singles = at_least(hand, 1), pairs = at_least(hand, 2), trios = at_least(hand, 3),
              fours = at_least(hand, 4);
  const auto plain = [&](Pattern pattern, Ranks lows) {
    return !rules.allows(pattern) || visit(Family{pattern, 1, lows, 0});
  };
  return plain(kSingle, singles) && plain(kPair, pairs) &&
         (!trios ||
          (plain(kTrio, trios) && plain(kTrioSingle, trios) && plain(kTrioPair, trios))) &&
         each_chain_family(rules, kStraight, singles, rules.min_straight, kRanks, visit) &&
         each_chain_family(rules, kPairChain, pairs, rules.min_pair_chain, kRanks, visit) &&
         (!(trios & trios >> 4) || (each_chain_family(rules, kTrioChain, trios, 2, kRanks, visit) &&
                                    each_chain_family(rules, kPlaneSingles, trios, 2, 5, visit) &&
                                    each_chain_family(rules, kPlanePairs, trios, 2, 4, visit))) &&
         (!fours || (plain(kFourSingles, fours) && plain(kFourPairs, fours))) &&
         each_bomb_family(rules, hand, kAllRanks, visit);
}

// Where the bodies start that are like that of `top`, but higher.
SHANGYOU_INLINE Ranks higher_bodies(const Rules& rules, Hand hand, const Move& top) {
  Ranks lows = at_least(hand, kBodyWidth[top.pattern]) & above(top.rank);
  if (top.length > 1) lows = run_starts(lows & rules.chainable(), top.length);
  return lows;
}

template <class Visit>
SHANGYOU_INLINE bool each_pattern_answer(const Rules& rules, Hand hand, const Move& top,
                                         Visit& visit) {
  if (top.doubles_stake()) [[unlikely]]
    return top.pattern == kRocket || each_bomb_family(rules, hand, above(top.rank), visit);
  return visit(Family{top.pattern, top.length, higher_bodies(rules, hand, top), 0}) &&
         each_bomb_family(rules, hand, kAllRanks, visit);
}

}  // namespace shangyou::climbing
