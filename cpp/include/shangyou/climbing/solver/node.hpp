#pragma once

#include <array>

#include "shangyou/climbing/turns.hpp"

namespace shangyou::climbing {

// A position as the solver sees it, for up to N seats. The solo is seat 0, and the question is
// whether it goes out before `outs_to_lose` more of the others do.
template <int N>
struct Node {
  std::array<Hand, N> hands;
  Turns turns;
  int outs_to_lose;

  Hand mover() const { return hands[turns.turn]; }
  bool solo_moves() const { return turns.turn == 0; }

  // Visits the hands that play against the seat to move.
  template <class Visit>
  void each_opponent(Visit visit) const {
    if (!solo_moves()) return visit(hands[0]);
    for (int seat = 1; seat < N; ++seat)
      if (N == 2 || hands[seat]) visit(hands[seat]);
  }
};

}  // namespace shangyou::climbing
