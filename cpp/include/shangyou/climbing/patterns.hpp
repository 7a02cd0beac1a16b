#pragma once

#include "shangyou/climbing/rules.hpp"

// The plays of the pattern games, a PlayType at a time.

namespace shangyou::climbing {

inline constexpr int kMostKickers = 5;

// With free kickers, cards can fit several bodies. Of the plays made of `cards` and one kicker of
// `lasts`, gives those that the rules read as the type's body at `low`.
Ranks keep_own_readings(const Rules& rules, Hand hand, const PlayType& type, Ranks low, Hand cards,
                        Ranks lasts);

// The kickers that a hand can add to a body, chosen from the lowest up. A visitor gets all but the
// last kicker, and the ranks that the last may have, so that it can count them by popcount.
class Kickers {
 public:
  Kickers(const Rules& rules, Hand hand, const PlayType& type, Ranks low)
      : rules_(rules),
        hand_(hand),
        type_(type),
        low_(low),
        width_(kKickerWidth[type.pattern]),
        count_(kicker_count(type.pattern, type.length)) {
    const Ranks body = run(low, type.length);
    spare_ = hand & ~(body * 15);
    extending_ = (body << 4 | body >> 4) & rules.chainable();
    most_equal_ = rules.kickers == KickerRule::kDistinct ? width_ : 4 - width_;
    // The fourth card of a trio's rank would make a bomb of it.
    if (is_free() && count_ > 1) spare_ = hand - body * kBodyWidth[type.pattern];
  }

  template <class Visit>
  bool each(Visit visit) const {
    Ranks ranks = at_least(spare_, width_);
    if (count_ == 1) return visit(Hand{0}, ranks);
    if (count_ == 2) return each_last_two(0, ranks, visit);
    Ranks untried[kMostKickers];  // for each kicker in `chosen`, the ranks from its own up
    Hand chosen = 0;
    for (int depth = 0; ranks || depth;) {
      if (!ranks) {
        ranks = untried[--depth];
        chosen -= lowest_bit(ranks) * width_;
        ranks &= ranks - 1;
        continue;
      }
      const Hand more = chosen + lowest_bit(ranks) * width_;
      const Ranks next = following(more, ranks);
      if (depth + 3 < count_) {
        untried[depth++] = ranks;
        chosen = more;
        ranks = next;
      } else {
        if (!each_last_two(more, next, visit)) return false;
        ranks &= ranks - 1;
      }
    }
    return true;
  }

 private:
  bool is_free() const { return rules_.kickers == KickerRule::kFree; }

  // Those of `ranks` that may follow `chosen`. Unless they are free, kickers may not hold a bomb, a
  // trio that would extend the body, or the rocket.
  Ranks following(Hand chosen, Ranks ranks) const {
    ranks &= at_least(spare_ - chosen, width_);
    if (is_free()) [[unlikely]]
      return ranks;
    return ranks & ~(at_least(chosen, most_equal_) | (at_least(chosen, 3 - width_) & extending_) |
                     (chosen & only(kSmallJoker)) << 4);
  }

  template <class Visit>
  bool each_last_two(Hand chosen, Ranks ranks, Visit& visit) const {
    for (; ranks; ranks &= ranks - 1) {
      const Hand more = chosen + lowest_bit(ranks) * width_;
      Ranks lasts = following(more, ranks);
      if (is_free()) [[unlikely]]
        lasts = keep_own_readings(rules_, hand_, type_, low_, hand_ - spare_ + more, lasts);
      if (!visit(more, lasts)) return false;
    }
    return true;
  }

  const Rules& rules_;
  Hand hand_;
  PlayType type_;
  Ranks low_;
  int width_, count_, most_equal_;
  Hand spare_;
  Ranks extending_;
};

template <class Visit>
SHANGYOU_INLINE bool one_rank_type(const Rules& rules, Pattern pattern, Ranks ranks, Visit& visit) {
  return !rules.allows(pattern) || visit(PlayType{pattern, 1, ranks, 0});
}

template <class Visit>
SHANGYOU_INLINE bool each_chain_type(const Rules& rules, Pattern pattern, Ranks ranks, int shortest,
                                     int longest, Visit& visit) {
  if (!rules.allows(pattern)) return true;
  Ranks lows = run_starts(ranks & rules.chainable(), shortest);
  for (int length = shortest; lows && length <= longest; ++length, lows &= lows >> 4)
    if (!visit(PlayType{pattern, length, lows, 0})) return false;
  return true;
}

// The bombs among `ranks`, then the rocket.
template <class Visit>
SHANGYOU_INLINE bool each_bomb_type(const Rules& rules, Hand hand, Ranks ranks, Visit& visit) {
  const Ranks bombs = at_least(hand, 4) & ranks;
  return (!bombs || !rules.allows(kBomb) || visit(PlayType{kBomb, 1, bombs, 0})) &&
         (!has_both_jokers(hand) || !rules.allows(kRocket) ||
          visit(PlayType{kRocket, 2, only(kSmallJoker), 0}));
}

// The leads that come after those with a single, a pair or a trio for a body.
template <class Visit>
SHANGYOU_INLINE bool each_long_lead(const Rules& rules, Hand hand, Visit&& visit) {
  const Ranks trios = at_least(hand, 3), fours = at_least(hand, 4);
  return each_chain_type(rules, kStraight, at_least(hand, 1), rules.min_straight, kRanks, visit) &&
         each_chain_type(rules, kPairChain, at_least(hand, 2), rules.min_pair_chain, kRanks,
                         visit) &&
         (!(trios & trios >> 4) ||
          (each_chain_type(rules, kTrioChain, trios, 2, kRanks, visit) &&
           each_chain_type(rules, kPlaneSingles, trios, 2, kMostKickers, visit) &&
           each_chain_type(rules, kPlanePairs, trios, 2, 4, visit))) &&
         (!fours || (one_rank_type(rules, kFourSingles, fours, visit) &&
                     one_rank_type(rules, kFourPairs, fours, visit))) &&
         each_bomb_type(rules, hand, kAllRanks, visit);
}

template <class Visit>
SHANGYOU_INLINE bool each_pattern_lead(const Rules& rules, Hand hand, Visit& visit) {
  const Ranks trios = at_least(hand, 3);
  return one_rank_type(rules, kSingle, at_least(hand, 1), visit) &&
         one_rank_type(rules, kPair, at_least(hand, 2), visit) &&
         (!trios || (one_rank_type(rules, kTrio, trios, visit) &&
                     one_rank_type(rules, kTrioSingle, trios, visit) &&
                     one_rank_type(rules, kTrioPair, trios, visit))) &&
         each_long_lead(rules, hand, visit);
}

// Where the bodies start that are like that of `top`, but higher.
SHANGYOU_INLINE Ranks higher_bodies(const Rules& rules, Hand hand, const Move& top) {
  Ranks lows = at_least(hand, kBodyWidth[top.pattern]) & above(top.rank);
  if (top.length > 1) lows = run_starts(lows & rules.chainable(), top.length);
  return lows;
}

// The same when `top` is plain.
constexpr Ranks higher_plain(Hand hand, const Move& top) {
  return at_least(hand, top.pattern + 1) & above(top.rank);
}

template <class Visit>
SHANGYOU_INLINE bool each_pattern_answer(const Rules& rules, Hand hand, const Move& top,
                                         Visit& visit) {
  if (top.doubles_stake()) [[unlikely]]
    return top.pattern == kRocket || each_bomb_type(rules, hand, above(top.rank), visit);
  return visit(PlayType{top.pattern, top.length, higher_bodies(rules, hand, top), 0, true}) &&
         each_bomb_type(rules, hand, kAllRanks, visit);
}

}  // namespace shangyou::climbing
