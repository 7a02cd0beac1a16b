#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "shangyou/shengji/choose.hpp"
#include "shangyou/shengji/shapes.hpp"
#include "shangyou/shengji/walk.hpp"

namespace shangyou::shengji {

// Adds to `duty` the tractor pieces of the best filling of the lead's slots from `held`, in which
// at most `spare` triples serve as pairs.
void add_owed_tractors(TractorFollow rule, const Order& order, const Shape& lead, Cards held,
                       int spare, Shape& duty);

// Sets the pairs, triples and tractors of the best filling of the lead's slots from cards of its
// suit. Triples that are left over serve as pairs only if it `splits_triples`.
SHANGYOU_INLINE void fill(TractorFollow rule, const Order& order, const Shape& lead, Cards held,
                          bool splits_triples, Shape& filling) {
  const int triples = popcount(held.triples());
  filling.triples = std::min<int>(lead.triples, triples);
  const int left_over = triples - filling.triples, spare = splits_triples ? left_over : 0;
  filling.pairs = std::min<int>(lead.pairs, popcount(held.pairs()) - left_over + spare);
  if (lead.tractor_count && filling.pairs > 1 && rule != TractorFollow::kPairsOnly)
    add_owed_tractors(rule, order, lead, held, spare, filling);
}

// The legal follows of one hand: all of `forced`, and `duty.size` cards of `pool` that hold the
// duty's pairs, triples and tractors. It keeps references to the order and the lead.
//
// The duty is the best filling from the whole suit. No part of the suit can fill better, so a play
// is legal exactly when that filling can be cut from it. With protected triples there are two ways
// to follow: the duty, in which they supply no pair, and the plain duty, in which they may. If
// they are loose, the second way is any filling that is better than the duty.
struct Follows {
  const Order& order;
  Cards forced;
  Cards pool;
  Shape duty;
  // The protected triples, but only if the two ways differ. The rest describes the second way.
  Faces barred = 0;
  std::optional<Shape> plain_duty;  // which spares every other follow the clearing of a shape
  TractorFollow tractor_follow{};
  const Shape* loose_lead = nullptr;

  // `suit` is all the faces of the led suit.
  SHANGYOU_INLINE Follows(const Rules& rules, const Order& trump_order, const Shape& lead,
                          Faces suit, Cards hand)
      : order(trump_order), pool(hand & suit) {
    duty.size = lead.size;
    if (lead.size == 1) {  // the commonest case, without a branch on being void
      pool = hand & (suit | (0 - Faces{!pool}));
    } else if (const int held = pool.size(); held < lead.size) {
      forced = pool;
      pool = hand & ~suit;
      duty.size -= held;
    } else if (lead.pairs) {
      fill(rules.tractor_follow, order, lead, pool, !rules.protects_triples(), duty);
      if (rules.protects_triples() && popcount(pool.triples()) > duty.triples) [[unlikely]]
        bar_triples(rules, lead);
    }
  }

  // Do these cards of the pool, however many, fill the lead's slots as well as the duty?
  SHANGYOU_INLINE bool meets_duty(Cards cards) const {
    return barred ? meets_either_duty(cards) : holds(order, cards, duty);
  }

  bool allows(Cards play) const {
    const Cards chosen = play - forced;
    return play.contains(forced) && pool.contains(chosen) && chosen.size() == duty.size &&
           meets_duty(chosen);
  }

  // Visits them in dictionary order until `visit` returns false.
  template <class Visit>
  SHANGYOU_INLINE bool each(Visit&& visit) const {
    if (!one_face()) return each_after({}, visit);
    for (Faces left = pool.at_least(duty.size); left; left &= left - 1)
      if (!visit(forced + Cards::of(lowest_bit(left), duty.size))) return false;
    return true;
  }

  // Those that come later than `after`, or all if it is empty.
  template <class Visit>
  bool each_after(Cards after, Visit&& visit) const {
    const auto guide = [this](Cards chosen, Cards left) { return judge(chosen, left); };
    const auto complete = [&](Cards chosen) { return visit(forced + chosen); };
    return walk_after({}, pool, after.without(forced), guide, complete);
  }

  SHANGYOU_INLINE std::uint64_t count() const {
    if (one_face()) return popcount(pool.at_least(duty.size));
    return duty.tractor_count || barred ? count_by_pairs() : choices().count();
  }

  // Uniformly. Tractors are met by drawing again, which the 18 faces of a suit keep short.
  SHANGYOU_INLINE Cards draw(Random& random) const {
    if (one_face())
      return forced + Cards::of(random_face(pool.at_least(duty.size), random), duty.size);
    const Choices ways = choices();
    for (const std::uint64_t total = ways.count();;)
      if (const Cards drawn = ways.draw(total, random); meets_duty(drawn)) return forced + drawn;
  }

 private:
  // Is the choice that of one single, pair or triple?
  bool one_face() const {
    return duty.size == 1 || (duty.pairs == 1 && duty.size == 2 + duty.triples);
  }
  Choices choices() const { return {pool, duty.size, duty.pairs, duty.triples}; }
  std::uint64_t count_by_pairs() const;
  // These rare paths would crowd the registers of a flattened loop.
  SHANGYOU_NOINLINE void bar_triples(const Rules& rules, const Shape& lead);
  SHANGYOU_NOINLINE bool meets_either_duty(Cards cards) const;

  Verdict judge(Cards chosen, Cards left) const {
    const int wanted = duty.size - chosen.size();
    if (wanted <= 0) return {!wanted && meets_duty(chosen), false};
    // A single that has copies left is half a pair already.
    const int owed = 2 * std::max(duty.pairs - popcount(chosen.pairs()), 0) +
                     std::max(duty.triples - popcount(chosen.triples()), 0) -
                     popcount(chosen.low & ~chosen.high & left.faces());
    return {false, owed <= wanted && left.size() >= wanted && meets_duty(chosen + left)};
  }
};

}  // namespace shangyou::shengji
