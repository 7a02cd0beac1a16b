#pragma once

#include <algorithm>
#include <array>

#include "shangyou/climbing/solver/thumb.hpp"
#include "shangyou/search/facts.hpp"

namespace shangyou::climbing {

// What the move order knows about a move of a pattern game. Each fact falls into one of a few
// cases, and each case has a fitted weight in each situation.
class Facts {
 public:
  // The mover is one of two seats, the solo, the seat before the solo or another teammate; and it
  // leads, follows an opponent or follows a teammate.
  static constexpr int kSituations = 4 * 3;
  static constexpr int kCases = 535;  // of all the facts in `each`, which the fit checks

  template <int N>
  SHANGYOU_INLINE Facts(const Node<N>& node, Outlines& outlines)
      : outlines_(outlines),
        hand_(node.mover()),
        top_(node.turns.top),
        plays_(outlines[hand_].plays) {
    const int seat = node.turns.turn;
    node.each_opponent(seat, [&](Hand rival) { rivals_.add(rival, outlines[rival]); });
    if constexpr (N > 2)
      for (int mate = 1; seat && mate < N; ++mate)
        if (mate != seat && node.hands[mate])
          mates_.add(node.hands[mate], outlines[node.hands[mate]]);
    const int role = N == 2 || popcount(node.turns.live) == 2 ? 0
                     : !seat ? 1
                             : 2 + (next_seat(node.turns.live, seat) != 0);
    situation_ = 3 * role + (node.turns.leading() ? 0 : seat && node.turns.by ? 2 : 1);
    for (int width = 1; width <= 2; ++width) {
      const Ranks held = rivals_.held[width];
      beatable_[width] = below_top(held);
      lowest_[width] = lowest_bit(held & (held - 1)) * 2 - 1;
    }
  }

  int situation() const { return situation_; }

  // Visits the case of each fact, as an index below kCases. Returns the number of cases.
  template <class Visit>
  SHANGYOU_INLINE int each(const Move& move, Visit visit) const {
    const bool pass = move.is_pass();
    const Move& play = pass ? top_ : move;
    const Hand rest = hand_ - move.cards;
    const Outline& outline = outlines_[rest];
    const int width = std::min<int>(kBodyWidth[play.pattern], 3);
    const Ranks higher =
        kBodyWidth[play.pattern] == 4 || play.doubles_stake() ? 0 : above(play.rank);

    // Single, pair, trio, chain, four with kickers, bomb; then a pass on each of the first three.
    static constexpr std::array<int, 16> kKinds = {0, 1, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 5, 5};
    const Part kind{pass ? 6 + std::min(kKinds[play.pattern], 2) : kKinds[play.pattern], 9};
    const Ranks answers = run_starts(rivals_.held[width] & higher, play.length);
    const bool beaten = answers, cheaply = answers & rivals_.loose[width];
    const bool regains = at_least(rest, width) & higher & ~below_top(rivals_.held[width]);
    const Part outcome{pass ? 2 : beaten, 3};

    const auto [singles, pairs, trios] = Groups(outline.loose);
    const int weak_singles = popcount(singles & beatable_[1]),
              weak_pairs = popcount(pairs & beatable_[2]);
    const int top_cards = size(cards_of(rest, kAllRanks & ~beatable_[1]));
    const int top_pairs = popcount(at_least(rest, 2) & ~beatable_[2] & beatable_[1]);
    const int bombs = popcount(at_least(rest, 4));
    const int shortfall =
        weak_singles + weak_pairs - popcount(trios) - top_cards - top_pairs - bombs;
    const Ranks body = only(play.rank), like = width == 1 ? singles : width == 2 ? pairs : trios;
    const Ranks kickers =
        kKickerWidth[move.pattern] ? at_least(move.cards, 1) & ~run(body, move.length) : 0;

    FactCounter<Visit> fact{visit};
    fact(kind, Part{beaten ? 1 + cheaply + 2 * regains : 0, 5});
    fact(kind, Part{std::max(0, outline.plays - plays_ + 1), 5});
    fact(outcome, Part{std::max(0, outline.plays - 1), 6});
    fact(outcome, Part{std::max(0, shortfall + 5), 12});
    fact(Part{weak_singles, 6}, Part{weak_pairs, 4});
    fact(Part{top_cards, 5}, Part{top_pairs, 3}, Part{bombs, 2});
    fact(kind, Part{popcount(answers), 6});
    fact(kind, Part{popcount(like & (body - 1)), 4}, Part{(rest & body * 15) != 0, 2});
    fact(kind, Part{rivals_.shortest < 4 ? rivals_.shortest - 1 : rivals_.shortest / 2 + 1, 5},
         Part{beaten, 2});
    fact(outcome, Part{rivals_.plays - 1, 6});
    fact(Part{size(move.cards), 11});
    fact(Part{kickers ? 1 + 2 * popcount((singles | pairs) & up_to_highest(kickers)) +
                            ((kickers & rest * 15) != 0)
                      : 0,
              7});
    fact(Part{popcount(singles & lowest_[1]), 4}, Part{popcount(pairs & lowest_[2]), 4});
    fact(kind, Part{(mates_.loose[width] & higher) != 0, 2}, Part{mates_.plays - 1, 3});
    fact(Part{std::max(0, ranks_spent(hand_, rest) + 21) / 3, 15});
    return fact.cases;
  }

 private:
  struct Side {
    std::array<Ranks, 4> held{}, loose{};  // by width: in any hand, and outside the chains
    int shortest = size(kDeck), plays = size(kDeck);

    SHANGYOU_INLINE void add(Hand hand, const Outline& outline) {
      for (int width = 1; width <= 3; ++width) {
        held[width] |= at_least(hand, width);
        loose[width] |= at_least(outline.loose, width) & ~at_least(outline.loose, width + 1);
      }
      shortest = std::min(shortest, size(hand)), plays = std::min<int>(plays, outline.plays);
    }
  };

  Outlines& outlines_;
  Hand hand_;
  Move top_;
  int plays_, situation_;
  Side rivals_, mates_;
  // By width: the ranks that an opponent beats, and those no higher than their second lowest.
  std::array<Ranks, 3> beatable_, lowest_;
};

}  // namespace shangyou::climbing
