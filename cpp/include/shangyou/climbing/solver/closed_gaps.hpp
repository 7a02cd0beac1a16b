#pragma once

#include <span>

#include "shangyou/climbing/hand.hpp"

// Where a higher card can be a burden, as when a seat must answer, no position dominates another.
// Many are still the same game under other names.
//
// Claim. Take out the ranks that nobody holds, moving the higher ones down, but leave one empty
// rank wherever a hand holds the ranks on both sides. A lead's result does not change. Every card
// beats the same cards as before, and two ranks of a hand are neighbours just if they were. Only
// ranks that can be in a chain are moved, so each hand has the same chains.
//
// It assumes that no card is wild, since one could fill a gap.
//
// Example. 5 9 K against 7 Q has the same key as 3 5 7 against 4 6. But 5 9 against Q becomes
// 3 5 against 6, or the two low cards would be neighbours.

namespace shangyou::climbing {

inline void close_gaps(std::span<Hand> hands, Ranks chainable) {
  Ranks held = 0;
  for (const Hand hand : hands) held |= ranks_in(hand);
  // From the top down, so that the ranks still to be looked at stay where they are.
  for (held &= chainable; held;) {
    const int rank = highest_rank(held);
    held -= only(rank);
    const int below = held ? highest_rank(held) : -1;
    int gap = rank - below - 1;
    bool is_bridged = false;
    for (const Hand hand : hands) is_bridged |= held && count(hand, rank) && count(hand, below);
    if ((gap -= is_bridged) <= 0) continue;
    for (Hand& hand : hands) {
      const Hand moved = cards_of(hand, chainable & ~(only(rank) - 1));
      hand += (moved >> 4 * gap) - moved;
    }
  }
}

}  // namespace shangyou::climbing
