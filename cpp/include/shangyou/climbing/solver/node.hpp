#pragma once

#include <array>

#include "shangyou/climbing/moves.hpp"
#include "shangyou/climbing/solver/widening.hpp"
#include "shangyou/climbing/turns.hpp"

namespace shangyou::climbing {

// A position as the solver sees it, for up to N seats. The solo is seat 0, and the question is
// whether it goes out before `outs_to_lose` more of the others do.
template <int N>
struct Node {
  std::array<Hand, N> hands;
  Turns turns;
  int outs_to_lose;
  Widening widening{};

  Hand mover() const { return hands[turns.turn]; }
  bool solo_moves() const { return turns.turn == 0; }
  bool decided() const { return !hands[0] || !outs_to_lose; }

  Word hash() const {
    Word hash = hash_step(turns.turn, turns.top.cards);
    for (const Hand hand : hands) hash = hash_step(hash, hand);
    return hash;
  }

  // Would the mover's side have its way if the mover went out?
  bool going_out_decides() const { return solo_moves() || outs_to_lose == 1; }

  // Visits the hands that play against `seat`.
  template <class Visit>
  SHANGYOU_INLINE void each_opponent(int seat, Visit visit) const {
    if (seat) return visit(hands[0]);
    for (int other = 1; other < N; ++other)
      if (N == 2 || hands[other]) visit(hands[other]);
  }

  // Makes a move, then every pass that is forced.
  SHANGYOU_INLINE void play(const Rules& rules, const Move& move) {
    if (move.is_pass()) {
      turns.pass(rules);
    } else {
      hands[turns.turn] -= move.cards;
      const bool goes_out = !mover();
      outs_to_lose -= goes_out && !solo_moves();
      turns.play(rules, move, goes_out);
    }
    while (!turns.leading() && !can_beat(rules, mover(), turns.top)) turns.pass(rules);
  }
};

}  // namespace shangyou::climbing
