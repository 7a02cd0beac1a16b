#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "shangyou/shengji/choose.hpp"
#include "shangyou/shengji/shapes.hpp"
#include "shangyou/shengji/walk.hpp"

// A leader's units and throws. Visitors get Cards in dictionary order, and return false to stop.

namespace shangyou::shengji {

namespace detail {
// The tractors that go on from `run`, whose highest face is `last`.
template <class Visit>
SHANGYOU_NOINLINE bool each_longer(const Order& order, Faces held, int width, Faces run, Faces last,
                                   Visit& visit) {
  for (Faces next = order.next(last) & held; next; next &= next - 1) {
    const Faces face = lowest_bit(next);
    if (!visit(Cards::of(run | face, width)) ||
        !each_longer(order, held, width, run | face, face, visit))
      return false;
  }
  return true;
}
}  // namespace detail

template <class Visit>
SHANGYOU_INLINE bool each_unit(const Order& order, Cards hand, Visit&& visit) {
  const Faces pairs = hand.pairs(), triples = hand.triples();
  const Rungs rungs = order.rungs(pairs);
  const Faces starts = order.faces_on(rungs & rungs >> 1);
  for (Faces left = hand.faces(); left; left &= left - 1) {
    const Faces face = lowest_bit(left);
    if (!visit(Cards::of(face))) return false;
    if (!(face & pairs)) continue;
    if (!visit(Cards::of(face, 2))) return false;
    if (face & triples &&
        !(visit(Cards::of(face, 3)) && detail::each_longer(order, triples, 3, face, face, visit)))
      return false;
    if (face & starts && !detail::each_longer(order, pairs, 2, face, face, visit)) return false;
  }
  return true;
}

// The tractors alone, in no stated order.
template <class Visit>
SHANGYOU_INLINE bool each_tractor(const Order& order, Cards hand, Visit&& visit) {
  for (int width = 2; width <= 3; ++width) {
    const Faces held = hand.at_least(width);
    const Rungs rungs = order.rungs(held);
    if (!(rungs & rungs >> 1)) break;
    for (Faces left = order.faces_on(rungs & rungs >> 1) & held; left; left &= left - 1)
      if (!detail::each_longer(order, held, width, lowest_bit(left), lowest_bit(left), visit))
        return false;
  }
  return true;
}

SHANGYOU_INLINE unsigned count_units(const Order& order, Cards hand) {
  unsigned total = hand.size();  // a face has one unit for each of its copies
  each_tractor(order, hand, [&](Cards) {
    ++total;
    return true;
  });
  return total;
}

SHANGYOU_INLINE Cards random_unit(const Order& order, Cards hand, Random& random) {
  unsigned index = random.below(count_units(order, hand));
  for (int width = 1; width <= 3; ++width) {
    const Faces faces = hand.at_least(width);
    if (index < static_cast<unsigned>(popcount(faces)))
      return Cards::of(nth_face(faces, index), width);
    index -= popcount(faces);
  }
  Cards drawn;
  each_tractor(order, hand, [&](Cards tractor) {
    drawn = tractor;
    return index-- > 0;
  });
  return drawn;
}

// The hands that judge a throw: all of `hands` but the leader's. It keeps references to both the
// order and the hands.
class Rivals {
 public:
  static constexpr int kNoLeader = -1;

  Rivals(const Order& order, std::span<const Cards> hands, int leader = kNoLeader)
      : order_(order), hands_(hands), leader_(leader) {
    for (int seat = 0; seat < std::ssize(hands); ++seat)
      if (seat != leader)
        for (int width = 1; width <= 3; ++width) held_[width - 1] |= hands[seat].at_least(width);
  }

  const Order& order() const { return order_; }

  // The faces of a suit whose single, pair or triple no rival can beat.
  Faces unbeaten(Faces suit, int width) const {
    const Faces held = held_[width - 1] & suit;
    return held ? suit & order_.faces_on(0 - bit(order_.top(held))) : suit;
  }

  bool beat(Faces suit, Unit unit) const {
    if (highest_bit(unit.faces) & unbeaten(suit, unit.width)) return false;
    if (unit.length() == 1) return true;
    const Rungs higher = above(bit(order_.top(unit.faces)));
    for (int seat = 0; seat < std::ssize(hands_); ++seat)
      if (seat != leader_ &&
          run_tops(order_.rungs(hands_[seat].at_least(unit.width) & suit), unit.length()) & higher)
        return true;
    return false;
  }

  // Is no unit of these cards beaten? `suit` is all the faces of their suit.
  bool allow(Faces suit, Cards cards) const {
    while (cards.pairs()) {
      const Unit unit = first_unit(order_, cards);
      if (beat(suit, unit)) return false;
      cards -= unit.cards();
    }
    return !(cards.low & ~unbeaten(suit, 1));
  }

 private:
  const Order& order_;
  std::span<const Cards> hands_;
  int leader_;
  std::array<Faces, 3> held_{};  // by width, in any one hand
};

// Are these cards of one suit more than one unit?
SHANGYOU_INLINE bool is_throw(const Order& order, Cards lead) {
  const Faces faces = lead.faces();
  return faces & (faces - 1) && first_unit(order, lead).cards() != lead;
}

// Of two beaten units of a throw, is the first the one that must be led?
inline bool forced_sooner(const Order& order, Unit one, Unit other) {
  const auto weight = [&](Unit unit) {
    return std::array<Word, 3>{Word(unit.size()), Word(order.top(unit.faces)), unit.faces};
  };
  return weight(one) < weight(other);
}

// What is led when these cards of one suit are tried: all of them, or a failed throw's forced unit.
inline Cards really_led(const Rivals& rivals, Cards tried) {
  const Order& order = rivals.order();
  const Faces suit = order.suit_faces(order.suit_of(tried.faces()));
  Unit forced;
  read_units(order, tried, [&](Unit unit) {
    if (rivals.beat(suit, unit) && (!forced.faces || forced_sooner(order, unit, forced)))
      forced = unit;
    return true;
  });
  return forced.faces ? forced.cards() : tried;
}

// A hand's cards of one suit that lie in some unbeaten unit: no standing throw has any other.
inline Cards throwable(const Rivals& rivals, Faces suit, Cards hand) {
  Cards cards = hand & rivals.unbeaten(suit, 1);
  if (!(hand.pairs() & suit)) return cards;
  for (int width = 2; width <= 3; ++width)
    cards = cards.united(Cards::of(hand.at_least(width) & rivals.unbeaten(suit, width), width));
  each_tractor(rivals.order(), hand & suit, [&](Cards tractor) {
    if (!rivals.beat(suit, {tractor.faces(), tractor.low ? 3 : 2})) cards = cards.united(tractor);
    return true;
  });
  return cards;
}

// Steers a walk to the throws that stand. No unit crosses a step without a pair, so all that lies
// below the run of pairs still being built is read the same way whatever is added.
struct ThrowGuide {
  const Rivals& rivals;
  Faces suit;

  Verdict operator()(Cards chosen, Cards left) const {
    const Order& order = rivals.order();
    if (rivals.allow(suit, chosen)) return {is_throw(order, chosen), true};
    const Rungs top = bit(order.top(chosen.faces()));
    const Rungs gaps = ~order.rungs(chosen.pairs()) & (top - 1);
    return {false, order.rungs((chosen + left).pairs()) & top &&
                       rivals.allow(suit, chosen & order.faces_on(up_to_highest(gaps)))};
  }
};

// The throws that stand; with `after`, only those that come later than that one.
template <class Visit>
bool each_throw(const Rivals& rivals, Cards hand, Visit&& visit, Cards after = {}) {
  const Order& order = rivals.order();
  for (int index = after ? order.suit_of(after.faces()) : 0; index < kSuits; ++index) {
    const Faces suit = order.suit_faces(index);
    if (popcount(hand.faces() & suit) < 2) continue;
    const Cards pool = throwable(rivals, suit, hand);
    if (popcount(pool.faces()) > 1 &&
        !walk_after({}, pool, after & suit, ThrowGuide{rivals, suit}, visit))
      return false;
  }
  return true;
}

std::uint64_t count_throws(const Rivals& rivals, Cards hand);

}  // namespace shangyou::shengji
