#pragma once

#include <optional>

#include "shangyou/climbing/patterns.hpp"
#include "shangyou/climbing/sets.hpp"
#include "shangyou/climbing/special_moves.hpp"

// Listing and counting the plays of a hand, without allocation. The calls for special moves get a
// copy of the situation, so that the original can stay in registers. `top` is the play to
// beat, or a pass for a lead. A visitor returns false to stop. A PlayType is for plain plays only.

namespace shangyou::climbing {

template <class Visit>
SHANGYOU_INLINE bool each_play_type(const Rules& rules, Hand hand, const Move& top, Visit visit) {
  if (rules.plays_sets())
    return top.is_pass() ? each_set_lead(rules, hand, visit)
                         : each_set_answer(rules, hand, top, visit);
  const auto unless_too_early = [&](const PlayType& type) {
    if (rules.is_last_only(type.pattern)) [[unlikely]]
      if (play_size(type.pattern, type.length) != size(hand)) return true;
    return static_cast<bool>(visit(type));
  };
  return top.is_pass() ? each_pattern_lead(rules, hand, unless_too_early)
                       : each_pattern_answer(rules, hand, top, unless_too_early);
}

// The play of a type that starts at `low`, without its kickers.
SHANGYOU_INLINE Move body_at(const PlayType& type, Ranks low) {
  const Hand cards = type.pattern == kSet ? type.jokers + low * (type.length - size(type.jokers))
                                          : run(low, type.length) * kBodyWidth[type.pattern];
  return {cards, type.pattern, static_cast<std::uint8_t>(type.length),
          static_cast<std::uint8_t>(lowest_rank(low))};
}

template <class Visit>
SHANGYOU_INLINE bool each_play_of(const Rules& rules, Hand hand, const PlayType& type,
                                  Visit&& visit) {
  for (Ranks lows = type.lows; lows; lows &= lows - 1) {
    const Move body = body_at(type, lowest_bit(lows));
    const int width = kKickerWidth[type.pattern];
    const auto with = [&visit, body, width](Hand chosen, Ranks lasts) {
      for (; lasts; lasts &= lasts - 1)
        if (!visit(Move{body.cards + chosen + lowest_bit(lasts) * width, body.pattern, body.length,
                        body.rank}))
          return false;
      return true;
    };
    if (!(width ? Kickers(rules, hand, type, lowest_bit(lows)).each(with) : visit(body)))
      return false;
  }
  return true;
}

template <class Visit>
SHANGYOU_INLINE bool each_plain_play(const Rules& rules, Hand hand, const Move& top,
                                     Visit&& visit) {
  return each_play_type(rules, hand, top, [&](const PlayType& type) {
    return each_play_of(rules, hand, type, visit);
  });
}

template <class Visit>
SHANGYOU_INLINE bool each_play(const Situation& at, Visit&& visit) {
  if (at.rules.plays != Plays::kPlain) [[unlikely]]
    return each_special_play(Situation(at), visit);
  return each_plain_play(at.rules, at.hand, at.top, visit);
}

template <class Visit>
SHANGYOU_INLINE bool each_play(const Rules& rules, Hand hand, const Move& top, Visit&& visit) {
  return each_play({rules, hand, top}, visit);
}

// Every legal move: what states, views and the solver all list.
template <class Visit>
SHANGYOU_INLINE bool each_play_or_pass(const Situation& at, Visit&& visit) {
  if (!at.rules.has_plain_moves()) [[unlikely]]
    return each_special_move(Situation(at), visit);
  return each_plain_play(at.rules, at.hand, at.top, visit) && (at.top.is_pass() || visit(Move{}));
}

// Plays with several kickers are rare and their code is long, so it is not inlined.
int count_with_kickers(const Rules& rules, Hand hand, PlayType type);
Move nth_with_kickers(const Rules& rules, Hand hand, PlayType type, int index);

SHANGYOU_INLINE int count_plays_of(const Rules& rules, Hand hand, const PlayType& type) {
  const int width = kKickerWidth[type.pattern];
  if (!width) return popcount(type.lows);
  if (kicker_count(type.pattern, type.length) == 1)
    return popcount(type.lows) * (popcount(at_least(hand, width)) - 1);
  return type.lows ? count_with_kickers(rules, hand, type) : 0;
}

SHANGYOU_INLINE int count_plain_plays(const Rules& rules, Hand hand, const Move& top) {
  int total = 0;
  each_play_type(rules, hand, top, [&](const PlayType& type) {
    total += count_plays_of(rules, hand, type);
    return true;
  });
  return total;
}

SHANGYOU_INLINE std::uint64_t count_plays(const Rules& rules, Hand hand, const Move& top) {
  if (rules.plays != Plays::kPlain) [[unlikely]]
    return count_special_plays({rules, hand, top});
  return count_plain_plays(rules, hand, top);
}

SHANGYOU_INLINE std::uint64_t count_moves(const Situation& at) {
  if (!at.rules.has_plain_moves()) [[unlikely]]
    return count_special_moves(Situation(at));
  return count_plain_plays(at.rules, at.hand, at.top) + !at.top.is_pass();
}

SHANGYOU_NOINLINE inline bool has_answer(const Rules& rules, Hand hand, const Move& top) {
  if (rules.plays != Plays::kPlain) return has_special_answer(rules, hand, top);
  return !each_play_type(rules, hand, top, [&](const PlayType& type) {
    return !type.lows || (kKickerWidth[type.pattern] &&
                          each_play_of(rules, hand, type, [](const Move&) { return false; }));
  });
}

SHANGYOU_INLINE bool can_beat(const Rules& rules, Hand hand, const Move& top) {
  if (!top.is_plain() || rules.last_only || rules.plays != Plays::kPlain) {
    const auto is_empty = [](const PlayType& type) { return !type.lows; };
    return top.pattern == kSet ? !each_set_answer(rules, hand, top, is_empty)
                               : has_answer(rules, hand, top);
  }
  return (higher_plain(hand, top) | at_least(hand, 4) * rules.allows(kBomb) |
          (has_both_jokers(hand) & rules.allows(kRocket))) != 0;
}

inline bool may_pass(const Rules& rules, Hand hand, const Move& top) {
  return !top.is_pass() && !(rules.must_answer && can_beat(rules, hand, top));
}

// All of `cards` as one play against `top`, if they are one. As a whole hand, 3s may always go.
inline std::optional<Move> as_one_play(const Rules& rules, Hand cards, const Move& top = {}) {
  if (rules.plays != Plays::kPlain) return special_reading(rules, cards, top, true);
  const int total = size(cards);
  std::optional<Move> found;
  each_play_type(rules, cards, top, [&](const PlayType& type) {
    const int needed = type.pattern == kSet ? type.length : play_size(type.pattern, type.length);
    return needed != total || each_play_of(rules, cards, type, [&](const Move& move) {
             found = move;
             return false;
           });
  });
  return found;
}

// The same from a hand that the cards may not empty.
inline std::optional<Move> as_one_play(Rules rules, Hand cards, const Move& top, bool goes_out) {
  if (rules.plays != Plays::kPlain) return special_reading(rules, cards, top, goes_out);
  if (!goes_out) rules.patterns &= ~rules.last_only;
  const auto play = as_one_play(rules, cards, top);
  return play && (goes_out || !rules.is_last_only(play->pattern)) ? play : std::nullopt;
}

}  // namespace shangyou::climbing
