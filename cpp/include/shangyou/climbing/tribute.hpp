#pragma once

#include <vector>

#include "shangyou/climbing/exchanges.hpp"
#include "shangyou/climbing/hidden/view.hpp"

// Tribute opens a later deal of a match. The seat that came last pays its highest card to the
// winner, takes any card back, and leads.

namespace shangyou::climbing {

// The part that every seat can see. A move is a single.
struct Tribute : Exchanges<Hand> {
  Tribute() = default;
  Tribute(int from, int to, Hand card = 0) : Exchanges{to, 1, {{{from, to, card}}}, card != 0} {}

  int payer() const { return all[0].payer; }
  Hand paid() const { return all[0].paid; }
  int cards_held(const Rules& rules, int seat) const;

  // Those of the mover, who has this hand, from the lowest.
  std::vector<Move> moves(Hand hand) const;
  // Throws an IllegalMoveError that says which rule is broken.
  Move checked(Hand hand, Hand cards) const;
  void play(const Move& move, State& deal, Events<State::OpeningMove>* events = nullptr);

  // What it has shown of the two hands, once it is over.
  HandFacts<Hand> facts(const Rules& rules) const;

  bool operator==(const Tribute&) const = default;
};

}  // namespace shangyou::climbing
