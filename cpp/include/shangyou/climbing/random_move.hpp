#pragma once

#include <array>
#include <cstdint>

#include "shangyou/climbing/moves.hpp"
#include "shangyou/core/random.hpp"

// Drawing a legal move uniformly without listing the moves. Random play defeats the branch
// predictor, so the common cases here choose by arithmetic.

namespace shangyou::climbing {

inline Move nth_kicked_play(const Rules& rules, Hand hand, const Family& family, int index) {
  if (kicker_count(family.pattern, family.length) == 1) {
    const int width = kKickerWidth[family.pattern];
    const Ranks kickers = at_least(hand, width);
    const unsigned each = popcount(kickers) - 1;
    const Ranks low = nth_rank(family.lows, index / each);
    Move move = body_at(family, low);
    move.cards += nth_rank(kickers - low, index % each) * width;
    return move;
  }
  Move found;
  each_play_of(rules, hand, family, [&](const Move& move) {
    found = move;
    return index-- > 0;
  });
  return found;
}

// Any case: notes each family with the number of plays before it, then finds the drawn one.
SHANGYOU_INLINE Move random_family_move(const Rules& rules, Hand hand, const Move& top,
                                        Random& random) {
  constexpr int kMostFamilies = 4 * 4 * 13;  // Puke's choices of jokers and of width
  Family families[kMostFamilies];
  int before[kMostFamilies];
  int listed = 0, plays = 0;
  each_family(rules, hand, top, [&](const Family& family) {
    families[listed] = family, before[listed++] = plays;
    plays += count_plays_of(rules, hand, family);
    return true;
  });
  const auto index = static_cast<int>(random.below(plays + !top.is_pass()));
  if (index == plays) return {};
  int chosen = 0;
  for (int next = 1; next < listed; ++next) chosen += before[next] <= index;
  const Family& family = families[chosen];
  if (kKickerWidth[family.pattern])
    return nth_kicked_play(rules, hand, family, index - before[chosen]);
  return body_at(family, nth_rank(family.lows, index - before[chosen]));
}

// Uniform over the plays and, unless on lead, the pass.
SHANGYOU_INLINE Move random_move(const Rules& rules, Hand hand, const Move& top, Random& random) {
  if (top.pattern > kTrio) return random_family_move(rules, hand, top, random);

  // Most moves answer a single, a pair or a trio.
  const int width = top.pattern + 1;
  const Ranks higher = at_least(hand, width) & above(top.rank);
  const Ranks bombs = at_least(hand, 4) * rules.allows(kBomb);
  const int plain = popcount(higher), fours = popcount(bombs);
  const int plays = plain + fours + (has_both_jokers(hand) & rules.allows(kRocket));
  const auto index = static_cast<int>(random.below(plays + 1));
  if (index == plays) return {};
  if (index < plain) [[likely]] {
    const Ranks low = nth_rank(higher, index);
    return {low * width, top.pattern, 1, static_cast<std::uint8_t>(lowest_rank(low))};
  }
  if (index == plain + fours) return body_at({kRocket, 2, 0, 0}, only(kSmallJoker));
  return body_at({kBomb, 1, bombs, 0}, nth_rank(bombs, index - plain));
}

}  // namespace shangyou::climbing
