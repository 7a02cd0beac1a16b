#pragma once

#include <optional>

#include "shangyou/climbing/patterns.hpp"
#include "shangyou/climbing/sets.hpp"

// Listing and counting the plays of a hand, without allocation. `top` is the play to
// beat, or a pass for a lead. A visitor returns false to stop.

namespace shangyou::climbing {

template <class Visit>
SHANGYOU_INLINE bool each_family(const Rules& rules, Hand hand, const Move& top, Visit visit) {
  if (rules.plays_sets())
    return top.is_pass() ? each_set_lead(rules, hand, visit)
                         : each_set_answer(rules, hand, top, visit);
  const auto unless_too_early = [&](const Family& family) {
    if (rules.is_last_only(family.pattern)) [[unlikely]]
      if (play_size(family.pattern, family.length) != size(hand)) return true;
    return static_cast<bool>(visit(family));
  };
  return top.is_pass() ? each_pattern_lead(rules, hand, unless_too_early)
                       : each_pattern_answer(rules, hand, top, unless_too_early);
}

// The play of a family that starts at `low`, without its kickers.
SHANGYOU_INLINE Move body_at(const Family& family, Ranks low) {
  const Hand cards = family.pattern == kSet
                         ? family.jokers + low * (family.length - size(family.jokers))
                         : run(low, family.length) * kBodyWidth[family.pattern];
  return {cards, family.pattern, static_cast<std::uint8_t>(family.length),
          static_cast<std::uint8_t>(lowest_rank(low))};
}

template <class Visit>
SHANGYOU_INLINE bool each_play_of(const Rules& rules, Hand hand, const Family& family,
                                  Visit&& visit) {
  for (Ranks lows = family.lows; lows; lows &= lows - 1) {
    const Move body = body_at(family, lowest_bit(lows));
    const int width = kKickerWidth[family.pattern];
    const auto with = [&visit, body, width](Hand chosen, Ranks lasts) {
      for (; lasts; lasts &= lasts - 1)
        if (!visit(Move{body.cards + chosen + lowest_bit(lasts) * width, body.pattern, body.length,
                        body.rank}))
          return false;
      return true;
    };
    if (!(width ? Kickers(rules, hand, family, lowest_bit(lows)).each(with) : visit(body)))
      return false;
  }
  return true;
}

template <class Visit>
SHANGYOU_INLINE bool each_play(const Rules& rules, Hand hand, const Move& top, Visit&& visit) {
  return each_family(rules, hand, top, [&](const Family& family) {
    return each_play_of(rules, hand, family, visit);
  });
}

SHANGYOU_INLINE int count_kicked_plays(const Rules& rules, Hand hand, const Family& family) {
  if (kicker_count(family.pattern, family.length) == 1)
    return popcount(family.lows) * (popcount(at_least(hand, kKickerWidth[family.pattern])) - 1);
  int total = 0;
  for (Ranks lows = family.lows; lows; lows &= lows - 1)
    Kickers(rules, hand, family, lowest_bit(lows)).each([&](Hand, Ranks lasts) {
      total += popcount(lasts);
      return true;
    });
  return total;
}

SHANGYOU_INLINE int count_plays_of(const Rules& rules, Hand hand, const Family& family) {
  return kKickerWidth[family.pattern] ? count_kicked_plays(rules, hand, family)
                                      : popcount(family.lows);
}

SHANGYOU_INLINE int count_plays(const Rules& rules, Hand hand, const Move& top) {
  int total = 0;
  each_family(rules, hand, top, [&](const Family& family) {
    total += count_plays_of(rules, hand, family);
    return true;
  });
  return total;
}

inline bool has_answer(const Rules& rules, Hand hand, const Move& top) {
  return !each_family(rules, hand, top, [&](const Family& family) {
    return !family.lows || (kKickerWidth[family.pattern] &&
                            each_play_of(rules, hand, family, [](const Move&) { return false; }));
  });
}

SHANGYOU_INLINE bool can_beat(const Rules& rules, Hand hand, const Move& top) {
  if (!top.is_plain() || rules.last_only) return has_answer(rules, hand, top);
  return (higher_plain(hand, top) | at_least(hand, 4) * rules.allows(kBomb) |
          (has_both_jokers(hand) & rules.allows(kRocket))) != 0;
}

// All of `cards` as one play against `top`, if they are one. As a whole hand, 3s may always go.
inline std::optional<Move> as_one_play(const Rules& rules, Hand cards, const Move& top = {}) {
  const int total = size(cards);
  std::optional<Move> found;
  each_family(rules, cards, top, [&](const Family& family) {
    const int needed =
        family.pattern == kSet ? family.length : play_size(family.pattern, family.length);
    return needed != total || each_play_of(rules, cards, family, [&](const Move& move) {
             found = move;
             return false;
           });
  });
  return found;
}

// The same from a hand that the cards may not empty.
inline std::optional<Move> as_one_play(Rules rules, Hand cards, const Move& top, bool goes_out) {
  if (!goes_out) rules.patterns &= ~rules.last_only;
  const auto play = as_one_play(rules, cards, top);
  return play && (goes_out || !rules.is_last_only(play->pattern)) ? play : std::nullopt;
}

}  // namespace shangyou::climbing
