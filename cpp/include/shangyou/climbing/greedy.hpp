#pragma once

#include <array>
#include <cstdint>

#include "shangyou/climbing/state.hpp"

namespace shangyou::climbing {

// What one seat knows, and nothing more.
struct View : Table {
  int seat = 0;
  Hand hand = 0;
  std::array<std::uint8_t, kMostPlayers> sizes{};

  View() = default;
  View(const State& state, int viewer) : Table(state), seat(viewer), hand(state.hands[viewer]) {
    for (int other = 0; other < players(); ++other) sizes[other] = size(state.hands[other]);
  }

  Hand unseen() const { return rules.deck() - played - hand; }

  bool operator==(const View&) const = default;
};

// A quick, sensible move for the viewer, whose turn it must be.
Move greedy_move(const View& view);

}  // namespace shangyou::climbing
