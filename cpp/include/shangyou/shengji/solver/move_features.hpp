#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "shangyou/search/move_features.hpp"
#include "shangyou/shengji/solver/node.hpp"

namespace shangyou::shengji {

// What the move order knows about a move. Each case of each feature has a weight in each situation.
template <int N>
class MoveFeatures {
 public:
  // One card or several; as the lead, or as the first, a middle or the last follow, in suit or not.
  static constexpr int kSituations = 2 + 3 * 2 * 2;
  static constexpr int kCases = 572;  // of all the features in `each`, which the fit checks

  SHANGYOU_INLINE MoveFeatures(const Round& round, const Node<N>& node)
      : round_(round), node_(node), hand_(node.mover()) {
    for (int seat = node.after(node.turn), step = 1; step < N; seat = node.after(seat), ++step)
      (side_of(step) ? rivals_ : mates_) += node.hands[seat];
    wanted_ = node.attacks() ? node.need : node.left + 1 - node.need;
    if (!node.leading()) look_ahead(node.trick);
  }

  int situation(Cards move) const {
    const Trick& trick = node_.trick;
    if (node_.leading()) return move.size() > 1;
    const int place = trick.plays == N - 1 ? 2 : trick.plays > 1;
    return 2 + 4 * place + 2 * (trick.shape.size > 1) + !(hand_.faces() & trick.suit);
  }

  // Visits the case of each feature, as an index below kCases. Returns the number of cases.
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
      takes = strength > trick.strength;
      held = Rules::same_side(trick.winner, node_.turn);
      strength = std::max<int>(strength, trick.strength);
      stake += trick.points / 5;
      kind = 2 * held + takes;
    }
    const Prospect &mates = ahead_[kMates], &rivals = ahead_[kRivals];
    const bool ours = takes || held;
    const Fate fate = ours && strength >= rivals.strength                        ? kSafelyOurs
                      : mates.strength > std::max(strength, rivals.strength - 1) ? kMateCanWin
                      : ours                                                     ? kOursForNow
                                                                                 : kLost;
    const Bin outcome{fate, 4}, taking{takes, 2}, winning{fate <= kMateCanWin, 2};
    const Bin points_at_stake{node_.leading() ? rivals.forced : stake - points, 3};
    const Bin could_reach_target{stake + mates.gives >= wanted_, 2};
    const Bin could_lose_target{stake + rivals.gives > node_.left - wanted_, 2};
    const Bin quarter_wanted{
        (4 * wanted_ > node_.left) + (2 * wanted_ > node_.left) + (4 * wanted_ > 3 * node_.left),
        4};

    // The trick.
    FeatureCounter<Visit> feature{visit};
    feature(outcome, Bin{kind, 7}, Bin{points, 3});
    feature(outcome, points_at_stake, taking, Bin{mates.gives > 0, 2}, Bin{rivals.gives > 0, 2});
    feature(outcome, could_reach_target, could_lose_target);
    feature(winning, quarter_wanted, taking, Bin{points > 0, 2});
    feature(winning, Bin{rivals.choices, 10}, Bin{rivals.ruffs, 2}, Bin{mates.ruffs, 2});

    // Each face that is played, with the same weights for all, by the other cards of its suit.
    const int first = feature.cases;
    const Faces point_faces = round_.point_faces();
    for (Faces left = move.faces(); left; left &= left - 1) {
      const Faces face = lowest_bit(left), suit = order.suit_faces(order.suit_of(face));
      const Faces higher = suit & above(face), lower = suit & (face - 1);
      const Cards rest = (hand_ - move) & suit;
      const int rivals_above = popcount(rivals_.faces() & higher);
      const Bin trump{(face & order.trumps()) != 0, 2};
      const Bin kept_below{popcount(rest.faces() & lower), 3};
      const Bin keeps_higher{popcount(rest.faces() & higher), 2};
      const Bin pair_played_or_split{((hand_.high & face) != 0) + ((rest.low & face) != 0), 3};
      const Bin holds_trumps{(hand_.faces() & order.trumps()) != 0, 2};
      const Bin rivals_below{popcount(rivals_.faces() & lower), 4};
      const Bin rivals_hold_points{popcount(rivals_.faces() & suit & point_faces), 2};
      const Bin is_points{(face & point_faces) != 0, 2};
      const Bin keeps_points{(rest.faces() & point_faces) != 0, 2};
      const Bin mate_holds_higher{popcount(mates_.faces() & higher), 2};
      const Bin mate_length{popcount(mates_.faces() & suit), 3};
      const Bin kitty_matters{round_.kitty ? 1 + (node_.need > node_.left) : 0, 3};
      const Bin height{order.step(face) / 2, 8};
      const Bin rival_holds_same{(face & rivals_.faces()) != 0, 2};
      feature.cases = first;
      feature(trump, taking, Bin{rivals_above, 4}, kept_below);
      feature(trump, pair_played_or_split, Bin{rest.size(), 4}, holds_trumps);
      feature(trump, rivals_below, rivals_hold_points, is_points, keeps_points);
      feature(trump, taking, mate_holds_higher, mate_length, keeps_higher);
      feature(trump, taking, Bin{!rivals_above, 2}, kitty_matters);
      feature(trump, height, rival_holds_same);
    }
    return feature.cases;
  }

 private:
  enum Side { kMates, kRivals };
  enum Fate { kSafelyOurs, kMateCanWin, kOursForNow, kLost };  // of the trick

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
    suit_ = trick.suit;
    ahead_ = {};
    for (int seat = node_.after(node_.turn), ahead = 1; seat != trick.leader;
         seat = node_.after(seat), ++ahead) {
      const Cards hand = node_.hands[seat], suited = hand & trick.suit;
      const Cards pool = suited ? suited : hand & order.trumps();
      const int length = suited.size();
      Prospect& prospect = ahead_[side_of(ahead)];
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
  std::array<Prospect, 2> ahead_;
};

// Fitted by bench/fit/shengji.cpp, so that the move with the smallest proof comes first.
extern const std::int16_t kFeatureWeights[MoveFeatures<4>::kSituations][MoveFeatures<4>::kCases];

}  // namespace shangyou::shengji
