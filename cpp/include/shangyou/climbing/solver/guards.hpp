#pragma once

#include <optional>

#include "shangyou/climbing/solver/node.hpp"

// Guards. A *guard* is a set that beats all of one hand's sets of one size.
//
// Claim. A hand without jokers cannot go out first if its opponents have a guard for every size of
// set that it holds. It ends by leading its 3s, so it must win the trick in which it plays its last
// other card. The opponents pass until that play, and then beat it. An opponent who has the lead
// plays its other cards first. If only guards are left, they are unbeatable and take it out,
// provided that no two of them count on the same joker.
//
// It assumes that hands end on 3s, that passing is free, and that a pass does not lock a guard out
// of the trick. The first seat out must decide the question.
//
// Example. 3 55 8 leads against 3 4 6 99. The 99 guards both the 55 and any single, so the leader
// loses. Against 3 4 6 77 the 8 has no guard, and it wins by playing the 55 first.

namespace shangyou::climbing {

// Can `rival` beat a set without jokers, of this size and of any rank below those in `higher`?
SHANGYOU_INLINE bool has_guard(const Rules& rules, Hand rival, int width, Ranks higher,
                               bool mixes_jokers) {
  const int jokers = size(cards_of(rival, kJokers)), fillers = mixes_jokers ? jokers : 0;
  if (jokers >= width) return true;
  if (fillers && rules.jokers == Jokers::kTrump) higher = kAllRanks;
  return at_least_wide(rival, width - fillers) & kSetRanks & higher;
}

// Is `seat` sure to be kept from going out first? A hand with jokers could try more than once.
template <int N>
SHANGYOU_INLINE bool is_guarded(const Rules& rules, const Node<N>& node, int seat) {
  if (cards_of(node.hands[seat], kJokers)) return false;
  const Turns& turns = node.turns;
  const int leader = turns.leading() ? turns.turn : turns.leader_if_all_pass(rules);
  const Hand hand = cards_of(node.hands[seat], kSetRanks);
  if (!hand) return leader != seat;  // with only 3s, it needs the lead that it has now
  for (int width = 1; const Ranks sets = at_least_wide(hand, width); ++width) {
    bool guarded = false;
    // The seat that gets the lead may have to play all its guards, so those may share no joker.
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
  if (node.outs_to_lose > 1) return std::nullopt;
  if (is_guarded(rules, node, 0)) return false;
  if (N == 2 && is_guarded(rules, node, 1)) return true;
  return std::nullopt;
}

}  // namespace shangyou::climbing
