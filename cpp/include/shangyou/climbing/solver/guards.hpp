#pragma once

#include <optional>

#include "shangyou/climbing/solver/node.hpp"

// In Puke a hand ends by leading its 3s, so it must win the trick in which it plays its last other
// card. A *guard* is a set that beats all of that hand's sets of one size. Opponents with a guard
// for every size need only pass until that last play, and then beat it.
//
// An opponent who has the lead plays its other cards first. If only guards are left, they are
// unbeatable and take it out, provided that no two of them count on the same joker.

namespace shangyou::climbing {

// Can `rival` beat a set without jokers, of this size and of any rank below those in `higher`?
SHANGYOU_INLINE bool has_guard(const Rules& rules, Hand rival, int width, Ranks higher,
                               bool mixes_jokers) {
  const int jokers = size(cards_of(rival, kJokers)), fillers = mixes_jokers ? jokers : 0;
  if (jokers >= width) return true;
  if (fillers && rules.jokers == Jokers::kTrump) higher = kAllRanks;
  return at_least_wide(rival, width - fillers) & kSetRanks & higher;
}

// Is `seat` sure to be kept from going out first? A hand with jokers could try more than once, and
// a locked pass could keep a guard out of the trick.
template <int N>
SHANGYOU_INLINE bool is_guarded(const Rules& rules, const Node<N>& node, int seat) {
  if (rules.pass_locks || cards_of(node.hands[seat], kJokers)) return false;
  const Turns& turns = node.turns;
  const int leader = turns.leading() ? turns.turn : turns.leader_if_all_pass();
  const Hand hand = cards_of(node.hands[seat], kSetRanks);
  if (!hand) return leader != seat;
  for (int width = 1; const Ranks sets = at_least_wide(hand, width); ++width) {
    bool guarded = false;
    node.each_opponent(seat, [&](int other) {
      guarded |= has_guard(rules, node.hands[other], width, ~up_to_highest(sets), other != leader);
    });
    if (!guarded) return false;
  }
  return true;
}

// Whether the solo wins, if guards decide it.
template <int N>
SHANGYOU_INLINE std::optional<bool> settled_by_guards(const Rules& rules, const Node<N>& node) {
  if (!rules.plays_sets() || node.outs_to_lose > 1) return std::nullopt;
  if (is_guarded(rules, node, 0)) return false;
  if (N == 2 && is_guarded(rules, node, 1)) return true;
  return std::nullopt;
}

}  // namespace shangyou::climbing
