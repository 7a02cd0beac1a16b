#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "shangyou/climbing/solver/sure_win.hpp"
#include "shangyou/search/move_features.hpp"

namespace shangyou::climbing {

// The sum of the ranks that a move gives up, each counted from 9s. The product holds running
// totals.
constexpr int ranks_spent(Hand hand, Hand rest) {
  const Ranks gone = ranks_in(hand) & ~ranks_in(rest);
  return 9 * popcount(gone) - size(gone * kAllRanks);
}

// What the move order knows about a move of a pattern game. Each feature falls into one of a few
// cases, and each case has a fitted weight in each situation.
template <int N>
class MoveFeatures {
 public:
  // The mover is one of two seats, the solo, the seat before the solo or another teammate; and it
  // leads, follows an opponent or follows a teammate. For places, the first three are those of a
  // team that may leave a seat behind, and the rest of one that must all go out.
  static constexpr int kSituations = 4 * 3, kPlaceSituations = 6 * 3;
  static constexpr int kCases = 775;  // of all the features in `each`, which the fit checks

  SHANGYOU_INLINE MoveFeatures(const Node<N>& node, Decompositions& decompositions)
      : decompositions_(decompositions),
        hand_(node.mover()),
        top_(node.turns.top),
        plays_(decompositions[hand_].plays()) {
    const int seat = node.turns.turn;
    const bool has_mates = seat || node.has_partners();
    node.each_opponent(seat, [&](int other) { rivals_.add(node, other, decompositions); });
    if constexpr (N > 2)
      for (int mate = !node.has_partners(); has_mates && mate < N; ++mate)
        if (mate != seat && node.hands[mate] && node.is_solo(mate) == node.solo_moves())
          mates_.add(node, mate, decompositions);
    if (N > 2 && seat && !node.has_partners())
      if (const int next = next_seat(node.turns.live, seat))
        next_mate_.add(node, next, decompositions);
    int role = N == 2 || popcount(node.turns.live) == 2 ? 0
               : !seat ? 1
                       : 2 + (next_seat(node.turns.live, seat) != 0);
    if (node.has_partners()) role = 2;  // a teammate before an opponent
    if (node.outs_to_lose > 1) role += node.outs_to_lose + 1 < popcount(node.turns.live) ? -1 : 2;
    situation_ = 3 * role + (node.turns.leading()                               ? 0
                             : node.is_solo(node.turns.by) == node.solo_moves() ? 2
                                                                                : 1);
    for (int width = 1; width <= 2; ++width) {
      const Ranks held = rivals_.held[width];
      beatable_[width] = below_top(held);
      lowest_[width] = lowest_bit(held & (held - 1)) * 2 - 1;
    }
  }

  int situation() const { return situation_; }

  // Visits the case of each feature, as an index below kCases. Returns the number of cases.
  template <class Visit>
  SHANGYOU_INLINE int each(const Move& move, Visit visit) const {
    const bool pass = move.is_pass();
    const Move& play = pass ? top_ : move;
    const Hand rest = hand_ - move.cards;
    const Decomposition decomposition = decompositions_[rest];
    const int width = std::min<int>(kBodyWidth[play.pattern], 3);
    const Ranks higher =
        kBodyWidth[play.pattern] == 4 || play.doubles_stake() ? 0 : above(play.rank);

    // The play that will be on the table: single, pair, trio, chain, four with kickers or bomb,
    // and then a pass on each of the first three.
    static constexpr std::array<int, kPatterns> kKinds = {0, 1, 2, 2, 2, 3, 3, 3, 3,
                                                          3, 4, 4, 5, 5, 0, 0, 2, 3};
    const Bin kind{pass ? 6 + std::min(kKinds[play.pattern], 2) : kKinds[play.pattern], 9};
    const Ranks answers = run_starts(rivals_.held[width] & higher, play.length);
    const bool beaten = answers, cheaply = answers & rivals_.loose[width];
    const bool regains = at_least(rest, width) & higher & ~below_top(rivals_.held[width]);
    const Bin outcome{pass ? 2 : beaten, 3};

    // The hand that is left: groups that need a lead, and cards that win one.
    const auto [singles, pairs, trios] = Groups(decomposition.loose());
    const int weak_singles = popcount(singles & beatable_[1]);
    const int weak_pairs = popcount(pairs & beatable_[2]);
    const int top_cards = size(cards_of(rest, kAllRanks & ~beatable_[1]));
    const int top_pairs = popcount(at_least(rest, 2) & ~beatable_[2] & beatable_[1]);
    const int bombs = popcount(at_least(rest, 4));
    const int leads_short =
        weak_singles + weak_pairs - popcount(trios) - top_cards - top_pairs - bombs;

    // The cards that are spent, beside those that might have been.
    const Ranks body = only(play.rank), like = width == 1 ? singles : width == 2 ? pairs : trios;
    const Ranks kickers =
        kKickerWidth[move.pattern] ? at_least(move.cards, 1) & ~run(body, move.length) : 0;
    const int lower_than_kickers = popcount((singles | pairs) & up_to_highest(kickers));
    const bool kickers_split_a_group = kickers & rest * 15;

    const Bin reply{beaten ? 1 + cheaply + 2 * regains : 0, 5};
    const Bin plays_added{std::max(0, decomposition.plays() - plays_ + 1), 5};
    const Bin plays_left{std::max(0, decomposition.plays() - 1), 6};
    const Bin lower_groups_kept{popcount(like & (body - 1)), 4};
    const Bin splits_a_group{(rest & body * 15) != 0, 2};
    const Bin rival_cards{rivals_.shortest < 4 ? rivals_.shortest - 1 : rivals_.shortest / 2 + 1,
                          5};
    const Bin rival_plays{rivals_.plays - 1, 6};
    const Bin kicker_cost{kickers ? 1 + 2 * lower_than_kickers + kickers_split_a_group : 0, 7};
    const Bin lowest_singles{popcount(singles & lowest_[1]), 4};
    const Bin lowest_pairs{popcount(pairs & lowest_[2]), 4};
    const Bin mate_can_shed{(mates_.loose[width] & higher) != 0, 2};
    const Bin mate_plays{mates_.plays - 1, 3};
    const Bin height_spent{std::max(0, ranks_spent(hand_, rest) + 21) / 3, 15};

    FeatureCounter<Visit> feature{visit};
    feature(kind, reply);
    feature(kind, plays_added);
    feature(outcome, plays_left);
    feature(outcome, Bin{std::max(0, leads_short + 5), 12});
    feature(Bin{weak_singles, 6}, Bin{weak_pairs, 4});
    feature(Bin{top_cards, 5}, Bin{top_pairs, 3}, Bin{bombs, 2});
    feature(kind, Bin{popcount(answers), 6});
    feature(kind, lower_groups_kept, splits_a_group);
    feature(kind, rival_cards, Bin{beaten, 2});
    feature(outcome, rival_plays);
    feature(Bin{size(move.cards), 11});
    feature(kicker_cost);
    feature(lowest_singles, lowest_pairs);
    feature(kind, mate_can_shed, mate_plays);
    feature(height_spent);
    if constexpr (N > 2) {
      const Ranks mate_answers = run_starts(mates_.held[width] & higher, play.length);
      const Bin mate_reply{!mate_answers ? 0
                                         : 1 + (mate_answers > answers) +
                                               2 * ((next_mate_.loose[width] & higher) != 0),
                           5};
      const Bin cards_left{size(rest), 4};
      feature(outcome, cards_left, Bin{mates_.shortest - 1, 4});
      feature(kind, Bin{beaten, 2}, mate_reply);
      feature(outcome, Bin{std::max(0, plays_ - mates_.plays + 2), 5}, Bin{!rest, 2});
      feature(kind, Bin{popcount(rivals_.loose[width] & higher), 4},
              Bin{rivals_.shortest == size(play.cards), 2});
    } else {
      feature.cases += kTeamCases;
    }
    return feature.cases;
  }

 private:
  static constexpr int kTeamCases = 240;

  struct Side {
    std::array<Ranks, 4> held{}, loose{};  // by width: in any hand, and outside the chains
    int shortest = size(kDeck), plays = size(kDeck);

    SHANGYOU_INLINE void add(const Node<N>& node, int seat, Decompositions& decompositions) {
      const Hand hand = node.hands[seat];
      const Decomposition decomposition = decompositions[hand];
      for (int width = 1; width <= 3; ++width) {
        held[width] |= at_least(hand, width);
        loose[width] |=
            at_least(decomposition.loose(), width) & ~at_least(decomposition.loose(), width + 1);
      }
      shortest = std::min(shortest, node.cards_left(seat));
      plays = std::min(plays, std::max(1, decomposition.plays() - node.deferred[seat]));
    }
  };

  Decompositions& decompositions_;
  Hand hand_;
  Move top_;
  int plays_, situation_;
  Side rivals_, mates_, next_mate_;
  // By width: the ranks that an opponent beats, and those no higher than their second lowest.
  std::array<Ranks, 3> beatable_, lowest_;
};

// Fitted by bench/fit/climbing.cpp, so that the move with the smallest proof comes first.
extern const std::int16_t kFeatureWeights[MoveFeatures<2>::kSituations][MoveFeatures<2>::kCases];
extern const std::int16_t kPlaceWeights[MoveFeatures<2>::kPlaceSituations][MoveFeatures<2>::kCases];

}  // namespace shangyou::climbing
