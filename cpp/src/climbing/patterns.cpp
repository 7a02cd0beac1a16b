#include "shangyou/climbing/patterns.hpp"

#include <tuple>

namespace shangyou::climbing {
namespace {

// The greater one is how the cards are read. Two patterns never tie in both size and body.
auto precedence(const Family& family, Ranks low) {
  return std::tuple(family.length * kBodyWidth[family.pattern], low);
}

bool has_prior_reading(const Rules& rules, Hand hand, const Family& own, Ranks low, Hand cards) {
  return !each_long_lead(rules, cards, [&](const Family& other) {
    const bool competes = own.answers ? other.pattern == own.pattern
                                      : cards == hand || !rules.is_last_only(other.pattern);
    if (!competes || play_size(other.pattern, other.length) != size(cards)) return true;
    for (Ranks lows = other.lows; lows; lows &= lows - 1) {
      const Hand kickers = cards - run(lowest_bit(lows), other.length) * kBodyWidth[other.pattern];
      const bool fits = kKickerWidth[other.pattern] < 2 || !(kickers & kAllRanks);
      if (fits && precedence(other, lowest_bit(lows)) > precedence(own, low)) return false;
    }
    return true;
  });
}

}  // namespace

Ranks keep_own_readings(const Rules& rules, Hand hand, const Family& family, Ranks low, Hand cards,
                        Ranks lasts) {
  for (Ranks left = lasts; left; left &= left - 1) {
    const Hand play = cards + lowest_bit(left) * kKickerWidth[family.pattern];
    // A larger or a higher body needs a trio of another rank.
    if (at_least(play, 3) != run(low, family.length) &&
        has_prior_reading(rules, hand, family, low, play))
      lasts -= lowest_bit(left);
  }
  return lasts;
}

}  // namespace shangyou::climbing
