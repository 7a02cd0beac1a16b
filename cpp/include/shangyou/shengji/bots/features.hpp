#pragma once

#include "shangyou/net/features.hpp"
#include "shangyou/shengji/state.hpp"

// What the networks' features have in common.

namespace shangyou::shengji::features {

using net::Feature;

struct RoundLayout : net::Layout {
  Feature<3, 2> table_trump_suit{rows};
  Feature<3> level_points{rows};
  Feature<4> multiplier{rows};
  Feature<4> option_switched{rows};
  Feature<26> cards_left{rows};
  Feature<2, 14, 4> attacks_need_points_left{rows};
};
inline constexpr RoundLayout kRound;

// 0 for no points, 1 for a five and 2 for a ten or a king.
inline int fives_on(const Order& order, Faces face) {
  return face & order.tens() ? 2 : (face & order.fives()) != 0;
}

// The faces of its suit that beat a face.
inline Faces higher_faces(const Order& order, Faces suit, Faces face) {
  return suit & above(face) & ~(face & order.equals() ? order.equals() : 0);
}

// The faces on the steps of these cards' tractors.
inline Faces in_tractors(const Order& order, Cards cards) {
  const Rungs paired = order.rungs(cards.pairs());
  return order.faces_on(paired & (paired >> 1 | paired << 1));
}

// Exact up to 4, then coarser up to 9.
constexpr int band(int count) {
  constexpr std::array<std::uint8_t, 20> kBands = {0, 1, 2, 3, 4, 5, 5, 6, 6, 6,
                                                   7, 7, 7, 7, 8, 8, 8, 8, 8, 9};
  return kBands[std::min(count, 19)];
}

// These rows come first in every network.
inline void describe_round(const PublicState& table, int seat, net::Input& input) {
  const Rules& rules = table.rules;
  const Order& order = table.order;
  input.add(
      kRound.table_trump_suit(rules.players == 6 ? 2 : rules.decks - 2, order.has_trump_suit()));
  if (const int fives = fives_on(order, kLevelFaces)) input.add(kRound.level_points(fives));
  input.add(kRound.multiplier(!table.buried
                                  ? 0
                                  : 1 + (rules.kitty_multiplier != KittyMultiplier::kFlat) +
                                        (rules.kitty_multiplier == KittyMultiplier::kPower)));
  const std::array switched = {!rules.throws, rules.failed_throw_penalty > 0,
                               rules.tractor_follow == TractorFollow::kPairsOnly,
                               table.buried > 10};
  for (int option = 0; option < std::ssize(switched); ++option)
    if (switched[option]) input.add(kRound.option_switched(option));
  input.add(kRound.cards_left(table.hand_size <= 20 ? table.hand_size : 14 + table.hand_size / 3));
  const int need =
      static_cast<int>(std::clamp<Points>(40 * rules.decks - table.points, -100, 200)) / 5;
  const int left = 100 * rules.decks - order.points(table.played);
  input.add(kRound.attacks_need_points_left(
      table.attacks(seat), need > 0 ? 4 + band(need - 1) : 3 + need / 4, band(left / 10) / 2));
}

}  // namespace shangyou::shengji::features
