#include "shangyou/climbing/moves.hpp"

#include <tuple>

namespace shangyou::climbing {
namespace {

// The greater one is how the cards are read. Two patterns never tie in both size and body.
auto precedence(const PlayType& type, Ranks low) {
  return std::tuple(type.length * kBodyWidth[type.pattern], low);
}

bool has_prior_reading(const Rules& rules, Hand hand, const PlayType& own, Ranks low, Hand cards) {
  return !each_long_lead(rules, cards, [&](const PlayType& other) {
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

Ranks keep_own_readings(const Rules& rules, Hand hand, const PlayType& type, Ranks low, Hand cards,
                        Ranks lasts) {
  for (Ranks left = lasts; left; left &= left - 1) {
    const Hand play = cards + lowest_bit(left) * kKickerWidth[type.pattern];
    // A larger or a higher body needs a trio of another rank.
    if (at_least(play, 3) != run(low, type.length) &&
        has_prior_reading(rules, hand, type, low, play))
      lasts -= lowest_bit(left);
  }
  return lasts;
}

SHANGYOU_NOINLINE int count_with_kickers(const Rules& rules, Hand hand, PlayType type) {
  int total = 0;
  for (Ranks lows = type.lows; lows; lows &= lows - 1)
    Kickers(rules, hand, type, lowest_bit(lows)).each([&](Hand, Ranks lasts) {
      total += popcount(lasts);
      return true;
    });
  return total;
}

SHANGYOU_NOINLINE Move nth_with_kickers(const Rules& rules, Hand hand, PlayType type, int index) {
  Move found;
  for (Ranks lows = type.lows; found.is_pass(); lows &= lows - 1)
    Kickers(rules, hand, type, lowest_bit(lows)).each([&](Hand chosen, Ranks lasts) {
      if (index >= popcount(lasts)) {
        index -= popcount(lasts);
        return true;
      }
      found = body_at(type, lowest_bit(lows));
      found.cards += chosen + nth_rank(lasts, index) * kKickerWidth[type.pattern];
      return false;
    });
  return found;
}

}  // namespace shangyou::climbing
