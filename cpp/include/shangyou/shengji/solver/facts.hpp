#pragma once

#include <algorithm>
#include <array>

#include "shangyou/search/facts.hpp"
#include "shangyou/shengji/solver/node.hpp"

namespace shangyou::shengji {

// What the move order knows about a move. Each case of each fact has a weight in each situation.
template <int N>
class Facts {
 public:
  // One card or several; as the lead, or as the first, a middle or the last follow, in suit or not.
  static constexpr int kSituations = 2 + 3 * 2 * 2;
  static constexpr int kCases = 572;  // of all the facts in `each`, which the fit checks

  SHANGYOU_INLINE Facts(const Round& round, const Node<N>& node)
      : round_(round), node_(node), hand_(node.mover()) {
    for (int seat = node.after(node.turn), step = 1; step < N; seat = node.after(seat), ++step)
      (step & 1 ? rivals_ : mates_) += node.hands[seat];
    wanted_ = node.attacks() ? node.need : node.left + 1 - node.need;
    if (!node.leading()) look_ahead(node.trick);
  }

  int situation(Cards move) const {
    const Trick& trick = node_.trick;
    if (node_.leading()) return move.size() > 1;
    const int place = trick.plays == N - 1 ? 2 : trick.plays > 1;
    return 2 + 4 * place + 2 * (trick.shape.size > 1) + !(hand_.faces() & trick.suit);
  }

  // Visits the case of each fact, as an index below kCases. Returns the number of cases.
  template <class Visit>
  SHANGYOU_INLINE int each(Cards move, Visit visit) {
    const Order& order = round_.order;
    const int points = round_.fives(move);
    int strength = order.top(move.faces()), stake = points, kind = 0;
    bool takes = true, held = false;
    if (node_.leading()) {
      const bool single = !move.high && !(move.low & (move.low - 1));
      if (!single || !(move.low & single_suit_)) look_ahead(Trick::led(order, node_.turn, move));
      single_suit_ = single ? suit_ : 0;
      kind = move.size() - 1 + (move.high ? 3 : 0);
    } else {
      const Trick& trick = node_.trick;
      strength = trick.strength_of(round_.rules, order, move);
      takes = strength > trick.strength, held = Rules::same_side(trick.winner, node_.turn);
      strength = std::max<int>(strength, trick.strength), stake += trick.points / 5;
      kind = 2 * held + takes;
    }
    // The trick is safely ours; a teammate can win it; it is ours for now; it is lost.
    const bool ours = takes || held;
    const int fate = ours && strength >= ahead_[1].strength                            ? 0
                     : ahead_[0].strength > std::max(strength, ahead_[1].strength - 1) ? 1
                                                                                       : 3 - ours;
    const Part outcome{fate, 4}, taking{takes, 2}, winning{fate < 2, 2};

    FactCounter<Visit> fact{visit};
    fact(outcome, Part{kind, 7}, Part{points, 3});
    fact(outcome, Part{node_.leading() ? ahead_[1].forced : stake - points, 3}, taking,
         Part{ahead_[0].gives > 0, 2}, Part{ahead_[1].gives > 0, 2});
    fact(outcome, Part{stake + ahead_[0].gives >= wanted_, 2},
         Part{stake + ahead_[1].gives > node_.left - wanted_, 2});
    fact(winning,
         Part{(4 * wanted_ > node_.left) + (2 * wanted_ > node_.left) +
                  (4 * wanted_ > 3 * node_.left),
              4},
         taking, Part{points > 0, 2});
    fact(winning, Part{ahead_[1].choices, 10}, Part{ahead_[1].ruffs, 2}, Part{ahead_[0].ruffs, 2});

    const int first = fact.cases;
    for (Faces left = move.faces(); left; left &= left - 1) {
      const Faces face = lowest_bit(left), suit = order.suit_faces(order.suit_of(face));
      const Faces higher = suit & above(face), lower = suit & (face - 1);
      const Cards rest = (hand_ - move) & suit;
      const Part trump{(face & order.trumps()) != 0, 2};
      const int beaters = popcount(rivals_.faces() & higher);
      fact.cases = first;
      fact(trump, taking, Part{beaters, 4}, Part{popcount(rest.faces() & lower), 3});
      fact(trump, Part{(hand_.high & face ? 1 : 0) + (rest.low & face ? 1 : 0), 3},
           Part{rest.size(), 4}, Part{(hand_.faces() & order.trumps()) != 0, 2});
      fact(trump, Part{popcount(rivals_.faces() & lower), 4},
           Part{popcount(rivals_.faces() & suit & round_.point_faces()), 2},
           Part{(face & round_.point_faces()) != 0, 2},
           Part{(rest.faces() & round_.point_faces()) != 0, 2});
      fact(trump, taking, Part{popcount(mates_.faces() & higher), 2},
           Part{popcount(mates_.faces() & suit), 3}, Part{popcount(rest.faces() & higher), 2});
      fact(trump, taking, Part{!beaters, 2},
           Part{round_.kitty ? 1 + (node_.need > node_.left) : 0, 3});
      fact(trump, Part{order.step(face) / 2, 8}, Part{(face & rivals_.faces()) != 0, 2});
    }
    return fact.cases;
  }

 private:
  // What the seats of one side that are still to play can do.
  struct Prospect {
    int strength = kNoStrength;
    int gives = 0, forced = 0;  // points that they can add, and that they must
    int choices = 0;
    bool ruffs = false;
  };

  SHANGYOU_INLINE void look_ahead(const Trick& trick) {
    const Order& order = round_.order;
    const Shape& shape = trick.shape;
    suit_ = trick.suit, ahead_ = {};
    for (int seat = node_.after(node_.turn), side = 1; seat != trick.leader;
         seat = node_.after(seat), side ^= 1) {
      const Cards hand = node_.hands[seat], suited = hand & trick.suit;
      const Cards pool = suited ? suited : hand & order.trumps();
      const int length = suited.size();
      Prospect& prospect = ahead_[side];
      Rungs tops = run_tops(order.rungs(pool.at_least(shape.first.width)), shape.first.length);
      if (pool.size() < shape.size || (suited && shape.is_throw())) tops = 0;
      if (tops) prospect.strength = std::max(prospect.strength, highest_index(tops));
      prospect.ruffs |= tops && !suited;
      const Faces free = (length < shape.size ? hand : suited).faces();
      prospect.gives += free & order.tens() ? 2 : (free & order.fives()) != 0;
      if ((suited & ~round_.point_faces()).size() < shape.size)
        prospect.forced += round_.fives(suited);
      prospect.choices += length < shape.size ? 5 : std::min(length - shape.size, 4);
    }
  }

  const Round& round_;
  const Node<N>& node_;
  Cards hand_, rivals_, mates_;
  int wanted_;  // the points that the mover's side must take
  Faces suit_ = 0, single_suit_ = 0;
  std::array<Prospect, 2> ahead_;  // teammates, then opponents
};

}  // namespace shangyou::shengji
