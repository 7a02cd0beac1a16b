#pragma once

#include <cstdint>

#include "shangyou/shengji/follow.hpp"
#include "shangyou/shengji/lead.hpp"
#include "shangyou/shengji/rules.hpp"

namespace shangyou::shengji {

// Strengths are rungs, so any ruff is stronger than any play of a plain suit.
inline constexpr int kNoStrength = -1;

// The strength of the best cut of some cards of one suit to a lead's shape, or kNoStrength.
int cut_strength(ThrowCompare compare, const Order& order, const Shape& lead, Cards play);

// A trick without its plays: all that decides who follows how, and who wins what. The default
// value is a trick not yet led.
struct Trick {
  Faces suit = 0;  // all the faces of the led suit
  Shape shape;
  std::int16_t points = 0;
  std::int8_t strength = 0;  // of the best play
  std::uint8_t leader = 0;
  std::uint8_t winner = 0;  // so far
  std::uint8_t plays = 0;

  // `lead` is a unit or a throw that stands.
  SHANGYOU_INLINE static Trick led(const Order& order, int seat, Cards lead) {
    const auto leader = static_cast<std::uint8_t>(seat);
    // A throw's own strength never matters: only a ruff can beat it.
    return {.suit = order.suit_faces(order.suit_of(lead.faces())),
            .shape = shape_of(order, lead),
            .points = static_cast<std::int16_t>(order.points(lead)),
            .strength = static_cast<std::int8_t>(order.top(lead.faces())),
            .leader = leader,
            .winner = leader,
            .plays = 1};
  }

  SHANGYOU_INLINE Follows follows(const Rules& rules, const Order& order, Cards hand) const {
    return {rules, order, shape, suit, hand};
  }

  // Of a legal follow; kNoStrength if it does not contend.
  SHANGYOU_INLINE int strength_of(const Rules& rules, const Order& order, Cards play) const {
    const Faces faces = play.faces();
    if (shape.size == shape.first.width) {
      const bool contends = !(faces & (faces - 1)) & ((faces & (suit | order.trumps())) != 0);
      return (order.top(faces) + 1) * contends + kNoStrength;  // no branch to mispredict
    }
    const bool contends = faces & ~suit ? !(faces & ~order.trumps()) : !shape.is_throw();
    return contends ? cut_strength(rules.throw_compare, order, shape, play) : kNoStrength;
  }

  SHANGYOU_INLINE bool beaten_by(const Rules& rules, const Order& order, Cards play) const {
    return strength_of(rules, order, play) > strength;
  }

  SHANGYOU_INLINE void follow(const Rules& rules, const Order& order, int seat, Cards play) {
    const int rival = strength_of(rules, order, play);
    winner = rival > strength ? seat : winner;
    strength = rival > strength ? rival : strength;
    discard(order, play);
  }

  // Adds a play that cannot win.
  SHANGYOU_INLINE void discard(const Order& order, Cards play) {
    points += order.points(play);
    ++plays;
  }

  bool operator==(const Trick&) const = default;
};

// What the kitty's points are multiplied by when the attackers win a last trick of this shape.
constexpr Points kitty_factor(const Rules& rules, const Shape& lead) {
  switch (rules.kitty_multiplier) {
    case KittyMultiplier::kCards:
      return 2 * lead.size;
    case KittyMultiplier::kUnit:
      return 2 * lead.first.size();
    case KittyMultiplier::kPower:
      return Points{1} << lead.first.size();
    default:
      return 2;
  }
}

}  // namespace shangyou::shengji
