#pragma once

#include <array>

#include "shangyou/shengji/solver/assumptions.hpp"
#include "shangyou/shengji/trick.hpp"

namespace shangyou::shengji {

// What stays the same through one search. Points here and below are counted in fives.
struct Round {
  Rules rules;
  Order order;
  int kitty = 0;
  Shortcuts shortcuts{rules};

  int fives(Cards cards) const {
    return (cards & order.fives()).size() + 2 * (cards & order.tens()).size();
  }
  Faces point_faces() const { return order.fives() | order.tens(); }
};

// The solver numbers the seats from the dealer's.
inline constexpr int kDefenders = side_of(0), kAttackers = side_of(1);

// A position as the solver sees it. The question is whether the attackers can take `need` more.
template <int N>
struct Node {
  std::array<Cards, N> hands;
  Trick trick;
  Faces best = 0;  // the faces of the play that is winning the trick
  // The cards whose rank has mattered in this trick, or at a lead in the last one. They become the
  // marks of table_entry.hpp. Pairs are left out, since the table knows their ranks anyway.
  Faces decisive = 0;
  int need = 0;
  int left = 0;  // in the hands and on the table
  int turn = 0;

  Cards mover() const { return hands[turn]; }
  bool leading() const { return !trick.plays; }
  bool attacks() const { return side_of(turn) == kAttackers; }
  static int after(int seat) { return seat + 1 == N ? 0 : seat + 1; }

  Faces others() const {
    Faces faces = 0;
    for (int seat = 0; seat < N; ++seat) faces |= seat == turn ? 0 : hands[seat].faces();
    return faces;
  }

  Word hash() const {
    Word hash = hash_step(turn, need);
    for (const Cards hand : hands) hash = hand.hash(hash);
    return hash;
  }

  SHANGYOU_INLINE void play(const Round& round, Cards move) {
    leading() ? lead(round, move) : follow(round, move);
    hands[turn] -= move;
    turn = after(turn);
    if (trick.plays == N) gather(round);
  }

 private:
  SHANGYOU_INLINE void lead(const Round& round, Cards move) {
    trick = Trick::led(round.order, turn, move);
    best = move.faces();
    // A throw stands by the rank of its singles.
    decisive = trick.shape.is_throw() && others() & trick.suit ? move.low : 0;
  }

  SHANGYOU_INLINE void follow(const Round& round, Cards move) {
    const Faces trumps = round.order.trumps(), before = best;
    const int strength = trick.strength_of(round.rules, round.order, move);
    const bool takes = strength > trick.strength;
    const bool contested =
        strength != kNoStrength && !(move.faces() & trumps) == !(before & trumps);
    if (takes) {
      trick.winner = turn;
      trick.strength = strength;
      best = move.faces();
    }
    trick.discard(round.order, move);
    if (trick.shape.size == 1)
      decisive = contested ? best : takes ? 0 : decisive;
    else if (contested && trick.shape.is_throw())
      decisive |= before | move.faces();
  }

  SHANGYOU_INLINE void gather(const Round& round) {
    const int points = trick.points / 5;
    turn = trick.winner;
    left -= points;
    if (attacks())
      need -=
          points +
          (hands[0] ? 0 : static_cast<int>(round.kitty * kitty_factor(round.rules, trick.shape)));
    trick = {};
  }
};

// The faces at or above the lowest mark of each suit.
inline Faces at_or_above(const Order& order, Faces marks) {
  if (marks & order.equals()) marks |= order.equals();
  Faces faces = 0;
  for (int suit = 0; suit < kSuits; ++suit)
    faces |= order.suit_faces(suit) & (0 - lowest_bit(marks & order.suit_faces(suit)));
  return faces;
}

}  // namespace shangyou::shengji
