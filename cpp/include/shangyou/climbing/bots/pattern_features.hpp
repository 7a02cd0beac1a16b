#pragma once

#include "shangyou/climbing/moves.hpp"
#include "shangyou/climbing/solver/decomposition.hpp"
#include "shangyou/net/features.hpp"

// A hand and a play of a pattern game, in terms that a player would use. They are
// measured against the *opposition*: the unseen cards for the actor, and the opponents' for the
// critic.

namespace shangyou::climbing {

class PatternFeatures {
 public:
  template <int... kBins>
  using Feature = net::Feature<kBins...>;

  static constexpr bool kPlaysSets = false;
  static constexpr int kKinds = 5;  // of play: single, pair, trio, chain or four, bomb

  struct HandLayout : net::Layout {
    Feature<kRanks, 4> rank_count{rows};
    Feature<6, 10, 3> group_above_below{rows};
    Feature<4, 6> chain_beaten_length{rows};
    Feature<10, 6> plays_beatable{rows};
    Feature<21> cards{rows};
    Feature<6, 4, 5> weak_singles_pairs_tops{rows};
    Feature<3, 6, 3> trios_weak_singles_bombs{rows};
    Feature<9, 9> two_lowest_singles{rows};
    Feature<8, 6> lowest_highest_pair{rows};
    Feature<6, 7> two_highest_cards{rows};
  };
  static const HandLayout kHand;

  // A hand, cut into plays.
  struct Cut {
    Hand cards;
    Decomposition parts;
  };

  // What the features of a move need to know of the hand that it leaves.
  struct Summary {
    int plays, beatable;
  };

  explicit PatternFeatures(const Rules& rules)
      : rules_(rules), decompositions_(decompositions_for(rules)), wild_(rules.wild_ranks()) {}

  // Adds cards that may be in one opposing hand of at most `most` cards.
  void oppose(Hand cards, int most) {
    all_ += cards;
    for (int width = 1; width <= std::min(most, 4); ++width) held_[width] |= at_least(cards, width);
  }

  // After the last `oppose`.
  void count_opposition() {
    for (int rank = kRanks - 1, higher = 0; rank >= 0; --rank) {
      cards_above_[rank] = static_cast<std::uint8_t>(higher);
      higher += count(all_, rank);
    }
  }

  // Wild cards go wherever they are needed, so they are in no play of the cut.
  Cut cut(Hand hand) const { return {hand, decompositions_[hand - cards_of(hand, wild_)]}; }

  static Hand loose(const Cut& hand) { return hand.parts.loose(); }

  // The lowest few singles and pairs outside the chains, and the lowest that a chain or a pair
  // could spare. A short hand may part with any.
  Ranks cheap_kickers(Hand hand) const {
    constexpr int kShortHand = 8;
    const int trios = popcount(at_least(hand, 3));
    if ((!trios && !cards_of(hand, wild_)) || size(hand) <= kShortHand) return kAllRanks;
    const int singles = rules_.plays == Plays::kTwoKickers ? 2 * trios + 1 : trios + 1;
    const auto lowest = [](Ranks ranks, int wanted) {
      Ranks higher = ranks;
      for (; wanted && higher; --wanted) higher &= higher - 1;
      return ranks - higher;
    };
    const Groups loose(cut(hand).parts.loose()), whole(hand);
    return wild_ | lowest(loose.singles, singles) | lowest(loose.pairs, std::max(trios, 2)) |
           lowest(whole.singles, 1) | lowest(whole.pairs, 1) |
           (trios > 2 ? lowest(whole.trios, 1) | only(highest_rank(whole.trios)) : 0);
  }

  // The ranks whose groups are not the same in both.
  static Ranks differing(const Cut& a, const Cut& b) {
    return ranks_in((a.cards ^ b.cards) | (a.parts.loose() ^ b.parts.loose()));
  }

  template <class Rows>
  void describe_groups(const Cut& hand, Ranks ranks, int offset, Rows& rows) const;
  template <class Rows>
  Summary describe_whole(const Cut& hand, int offset, Rows& rows) const;

  static int kind_of(const Move& play) {
    constexpr std::array<std::uint8_t, kPatterns> kKindOf = {0, 1, 2, 2, 2, 3, 3, 3, 3,
                                                             3, 3, 3, 4, 4, 0, 0, 2, 3};
    return kKindOf[play.pattern];
  }
  // No game has both kinds of trios with two cards each.
  static int form_of(const Move& play) {
    if (play.pattern <= kPass) return play.pattern;
    return play.pattern == kTrioTwo ? kTrioPair : kPlanePairs;
  }

  // The bodies with which the opposition might answer, bombs aside.
  int count_answers(const Move& play) const {
    if (play.pattern == kRocket) return 0;
    Ranks higher = held_[kBodyWidth[play.pattern]] & above(play.rank);
    if (play.length > 1) higher = run_starts(higher & rules_.chainable(), play.length);
    return popcount(higher);
  }

  // 0 if the hand has no answer of the same pattern, 1 if it has, and 2 if one is unbeatable.
  int retakes(Hand hand, const Move& play) const {
    if (play.doubles_stake()) return 0;
    const Ranks higher = higher_bodies(rules_, hand, play);
    return higher ? 1 + !(held_[kBodyWidth[play.pattern]] & above(highest_rank(higher))) : 0;
  }

  int count_bombs() const {
    return popcount(held_[4]) * rules_.allows(kBomb) +
           (has_both_jokers(held_[rules_.decks]) && rules_.allows(kRocket));
  }

 private:
  // One for each thread, kept while the rules' chains stay the same.
  static Decompositions& decompositions_for(const Rules& rules);

  // Cards, for a single; otherwise ranks.
  int beaters(int width, int rank) const {
    const int ranks = popcount(held_[width] & above(rank)), cards = cards_above_[rank];
    return width == 1 ? cards : ranks;
  }

  // Exact up to 5, then coarser up to 9.
  static int band(int beaters) {
    static constexpr auto kBands = [] {
      std::array<std::uint8_t, 2 * size(kDeck) + 1> bands{};
      for (int at = 0; at < std::ssize(bands); ++at)
        bands[at] = at < 6 ? at : at < 8 ? 6 : std::min(9, 6 + (at - 2) / 6);
      return bands;
    }();
    return kBands[beaters];
  }

  Ranks beatable(int width) const { return up_to_highest(held_[width]) >> 4 & kAllRanks; }

  const Rules& rules_;
  Decompositions& decompositions_;
  Ranks wild_;
  Hand all_ = 0;
  std::array<Ranks, 5> held_{};  // by width
  std::array<std::uint8_t, kRanks> cards_above_;
};

inline constexpr PatternFeatures::HandLayout PatternFeatures::kHand{};

template <class Rows>
void PatternFeatures::describe_groups(const Cut& hand, Ranks ranks, int offset, Rows& rows) const {
  for (ranks &= ranks_in(hand.cards); ranks; ranks &= ranks - 1) {
    const int rank = lowest_rank(ranks);
    const int held = count(hand.cards, rank), loose = std::min(count(hand.parts.loose(), rank), 4);
    const int width = loose ? loose : std::min(held, 4);
    const int group = loose ? loose - 1 : 4 + (held > 1);  // or wholly in chains
    const int below = popcount(held_[width] & (only(rank) - 1));
    rows.add(offset + kHand.rank_count(rank, held - 1));
    rows.add(offset + kHand.group_above_below(group, band(beaters(width, rank)), (below + 2) / 3));
  }
}

template <class Rows>
auto PatternFeatures::describe_whole(const Cut& hand, int offset, Rows& rows) const -> Summary {
  const auto add = [&](int row) { rows.add(offset + row); };
  const Decomposition& parts = hand.parts;
  int weak_chains = 0;
  for (int index = 0; index < parts.chain_count(); ++index) {
    const auto [width, length, rank] = parts.chain(index);
    const bool beaten = run_starts(held_[width] & above(rank) & rules_.chainable(), length);
    weak_chains += beaten;
    add(kHand.chain_beaten_length(2 * (width - 1) + beaten, length - (width == 1 ? 4 : 2)));
  }

  const bool rocket = rules_.has_rocket(parts.loose());
  const Ranks fours = at_least(parts.loose(), 4);
  const Groups groups(parts.loose() - cards_of(parts.loose(), fours | rocket * kJokers));
  const int weak_singles = popcount(groups.singles & beatable(1));
  const int weak_pairs = popcount(groups.pairs & beatable(2));
  const int trios = popcount(groups.trios);
  const int tops = size(cards_of(hand.cards, kAllRanks & ~beatable(1)));
  const int weak = std::max(0, weak_singles + weak_pairs - trios) +
                   popcount(groups.trios & beatable(3)) + weak_chains;
  const int plays = parts.plays() - rocket;

  // One more than the band of the lowest or highest of some groups, or 0 if there are none.
  const auto lowest = [&](Ranks ranks, int width) {
    return ranks ? 1 + band(beaters(width, lowest_rank(ranks))) : 0;
  };
  const auto highest = [&](Hand cards, int width) {
    return cards ? 1 + band(beaters(width, highest_rank(cards))) : 0;
  };
  const auto coarse = [](int value) {
    static constexpr std::array<std::uint8_t, 11> kCoarse = {0, 1, 2, 3, 3, 4, 4, 5, 6, 7, 8};
    return kCoarse[value];
  };
  const Hand below_top = hand.cards ? hand.cards - only(highest_rank(hand.cards)) : 0;

  add(kHand.plays_beatable(plays, weak));
  add(kHand.cards(size(hand.cards)));
  add(kHand.weak_singles_pairs_tops(weak_singles, weak_pairs, tops));
  add(kHand.trios_weak_singles_bombs(trios, weak_singles, popcount(fours) + rocket));
  add(kHand.two_lowest_singles(coarse(lowest(groups.singles, 1)),
                               coarse(lowest(groups.singles & (groups.singles - 1), 1))));
  add(kHand.lowest_highest_pair(lowest(groups.pairs, 2), highest(at_least(hand.cards, 2), 2)));
  add(kHand.two_highest_cards(highest(hand.cards, 1), highest(below_top, 1)));
  return {plays, weak};
}

}  // namespace shangyou::climbing
