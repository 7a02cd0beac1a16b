#include "shangyou/shengji/follow.hpp"

#include <tuple>

#include "shangyou/shengji/trick.hpp"

namespace shangyou::shengji {
namespace {

using Slots = std::array<Form, Shape::kMostTractors>;  // each with the room that it has left

// Do the pieces go into the slots, with pairs taking at most `spare` places meant for triples?
bool pack(std::span<const Form> pieces, Slots slots, bool whole_slots, int spare) {
  if (pieces.empty()) return true;
  const Form piece = pieces.front();
  for (Form& slot : slots) {
    if (slot.width < piece.width || slot.length < piece.length) continue;
    if (whole_slots && slot.length != piece.length) continue;
    const int left = slot.width > piece.width ? spare - piece.length : spare;
    slot.length -= piece.length;
    if (left >= 0 && pack(pieces.subspan(1), slots, whole_slots, left)) return true;
    slot.length += piece.length;
  }
  return false;
}

// Visits each subset of `from` that has `fewest` to `most` faces, joined to `chosen`.
template <class Visit>
void each_subset(Faces from, int fewest, int most, Faces chosen, const Visit& visit) {
  if (fewest <= 0) visit(chosen);
  for (; most > 0 && from && popcount(from) >= fewest; from &= from - 1)
    each_subset(from & (from - 1), fewest - 1, most - 1, chosen | lowest_bit(from), visit);
}

}  // namespace

// Whether pieces fit the slots and whether they fit the cards are separate questions, and what
// fits still fits with a piece removed. So the best list comes from adding the greatest piece that
// fits, again and again.
void add_owed_tractors(TractorFollow rule, const Order& order, const Shape& lead, Cards held,
                       int spare, Shape& duty) {
  for (std::uint8_t width = duty.triples > 1 ? 3 : 2; width >= 2; --width) {
    Form piece{width, Unit{longest_run(order, held.at_least(width)), width}.form().length};
    while (piece.length > 1 && duty.tractor_count < Shape::kMostTractors) {
      duty.tractor_forms[duty.tractor_count++] = piece;
      if (pack(duty.tractors(), lead.tractor_forms, rule == TractorFollow::kFull,
               lead.triples - duty.triples) &&
          holds_tractors(order, held, duty.tractors(), spare))
        continue;
      duty.tractor_forms[--duty.tractor_count] = {};
      --piece.length;
    }
  }
}

void Follows::bar_triples(const Rules& rules, const Shape& lead) {
  tractor_follow = rules.tractor_follow;
  if (rules.protect_triples == ProtectTriples::kLoose) {
    if (!duty.tractor_count) return;  // every better filling holds the duty
    loose_lead = &lead;
  } else {
    if (duty.pairs == duty.triples) return;  // no true pair is owed
    fill(tractor_follow, order, lead, pool, true, plain_duty.emplace());
  }
  barred = pool.triples();
}

bool Follows::meets_either_duty(Cards cards) const {
  if (loose_lead) {
    Shape best;
    fill(tractor_follow, order, *loose_lead, cards, true, best);
    return holds(order, cards, duty) || std::tie(best.triples, best.pairs, best.tractor_forms) >
                                            std::tie(duty.triples, duty.pairs, duty.tractor_forms);
  }
  if (holds(order, cards, *plain_duty)) return true;
  // Of a barred face only the whole triple counts, and it serves as no pair.
  const Cards whole = cards & (cards.triples() | ~barred);
  return popcount(whole.triples()) >= duty.triples &&
         popcount(whole.pairs() & ~barred) >= duty.pairs - duty.triples &&
         holds_tractors(order, whole, duty.tractors(), 0);
}

// Only the pairs and triples of a play decide whether it is legal, so the singles are counted.
std::uint64_t Follows::count_by_pairs() const {
  std::uint64_t total = 0;
  each_subset(pool.pairs(), duty.pairs, (duty.size - duty.triples) / 2, 0, [&](Faces pairs) {
    const Faces may_triple = pairs & pool.triples();
    if (!meets_duty({may_triple, pairs})) return;
    const int room = duty.size - 2 * popcount(pairs), others = popcount(pool.faces() & ~pairs);
    each_subset(may_triple, std::max<int>(duty.triples, room - others), room, 0,
                [&](Faces triples) {
                  if (!duty.triples || meets_duty({triples, pairs}))
                    total += binomial(others, room - popcount(triples));
                });
  });
  return total;
}

int cut_strength(ThrowCompare compare, const Order& order, const Shape& lead, Cards play) {
  if (!holds(order, play, lead)) return kNoStrength;
  if (!lead.pairs || !lead.is_throw() || compare == ThrowCompare::kHighestCard)
    return order.top(play.faces());
  // The highest place for the first unit that leaves the others theirs.
  const Form first = lead.first;
  const int pairs = lead.pairs - first.length,
            triples = lead.triples - (first.width == 3 ? first.length : 0);
  const auto tractors = lead.tractors().subspan(first.length > 1);
  int strength = kNoStrength;
  each_run(order, play.at_least(first.width), first.length, [&](Faces run) {
    if (holds(order, play & ~run, pairs, triples, tractors)) strength = order.top(run);
    return strength == kNoStrength;
  });
  return strength;
}

}  // namespace shangyou::shengji
