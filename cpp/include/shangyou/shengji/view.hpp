#pragma once

#include "shangyou/shengji/state.hpp"

namespace shangyou::shengji {

// What one seat knows, and nothing more. The table has the size of every hand.
struct View : Table {
  int seat = 0;
  Cards hand;
  Cards kitty;  // only the dealer has seen it

  View() = default;
  View(const State& state, int viewer)
      : Table(state),
        seat(viewer),
        hand(state.hands[viewer]),
        kitty(viewer == dealer ? state.kitty : Cards{}) {}

  Cards unseen() const { return Cards::of(kAllFaces, rules.decks) - played - hand - kitty; }

  bool operator==(const View&) const = default;
};

}  // namespace shangyou::shengji
