#pragma once

#include "shangyou/climbing/moves.hpp"
#include "shangyou/net/features.hpp"

// The counterpart of pattern_features.hpp for Puke.

namespace shangyou::climbing {

class SetFeatures {
 public:
  template <int... kBins>
  using Feature = net::Feature<kBins...>;

  static constexpr bool kPlaysSets = true;
  static constexpr int kKinds = 5;  // of play, by its cards

  struct HandLayout : net::Layout {
    Feature<kRanks, 6> rank_count{rows};
    Feature<6, 8, 3> width_above_below{rows};
    Feature<12, 5> sets_jokers{rows};
    Feature<4, 4, 3> small_big_threes{rows};
    Feature<8, 7> sets_beatable{rows};
    Feature<25> cards{rows};
    Feature<6, 5, 4> weak_singles_pairs_trios{rows};
    Feature<8, 8> two_lowest_sets{rows};
  };
  static const HandLayout kHand;

  struct Cut {
    Hand cards;
  };
  struct Summary {
    int plays, beatable;
  };

  explicit SetFeatures(const Rules& rules) : rules_(rules) {}

  void oppose(Hand cards, int most) {
    jokers_ = std::max(jokers_, size(cards_of(cards, kJokers)));
    // An answer cannot be the last 3.
    for (int width = 1; width <= std::min(most - 1, kWidest); ++width)
      held_[width] |= at_least_wide(cards, width) & ~kThree;
  }
  void count_opposition() {}

  static Ranks cheap_kickers(Hand) { return 0; }
  static Cut cut(Hand hand) { return {hand}; }
  static Hand loose(const Cut& hand) { return cards_of(hand.cards, kSetRanks); }
  static Ranks differing(const Cut& a, const Cut& b) { return ranks_in(a.cards ^ b.cards); }

  template <class Rows>
  void describe_groups(const Cut& hand, Ranks ranks, int offset, Rows& rows) const;
  template <class Rows>
  Summary describe_whole(const Cut& hand, int offset, Rows& rows) const;

  static int kind_of(const Move& play) { return std::min<int>(play.length, kKinds) - 1; }
  // Up to five cards with no joker, a small one or a big one.
  static int form_of(const Move& play) {
    const int joker = count(play.cards, kBigJoker) ? 2 : count(play.cards, kSmallJoker) > 0;
    return kKinds * joker + kind_of(play);
  }

  int count_answers(const Move& play) const {
    const bool plain = !cards_of(play.cards, kJokers);
    return (plain || rules_.jokers == Jokers::kWild ? beaters(play.length, play.rank) : 0) +
           (jokers_ && !count(play.cards, kBigJoker));
  }

  // 0 if the hand has no answer, 1 if only with jokers, and 2 if with a set of its own.
  int retakes(Hand hand, const Move& play) const {
    if (!has_answer(rules_, hand, play)) return 0;
    return 1 + has_answer(rules_, hand - cards_of(hand, kJokers), play);
  }

  int count_bombs() const { return (jokers_ + 1) / 2; }

 private:
  static constexpr int kWidest = 9;

  int beaters(int width, int rank) const {
    return popcount(held_[std::min(width, kWidest)] & above(rank));
  }

  const Rules& rules_;
  std::array<Ranks, kWidest + 1> held_{};  // by width
  int jokers_ = 0;
};

inline constexpr SetFeatures::HandLayout SetFeatures::kHand{};

template <class Rows>
void SetFeatures::describe_groups(const Cut& hand, Ranks ranks, int offset, Rows& rows) const {
  for (ranks &= ranks_in(hand.cards); ranks; ranks &= ranks - 1) {
    const int rank = lowest_rank(ranks), width = count(hand.cards, rank);
    rows.add(offset + kHand.rank_count(rank, width - 1));
    if (!(only(rank) & kSetRanks)) continue;
    const int below = popcount(held_[std::min(width, kWidest)] & (only(rank) - 1));
    rows.add(offset + kHand.width_above_below(width - 1, beaters(width, rank), (below + 2) / 3));
  }
}

template <class Rows>
auto SetFeatures::describe_whole(const Cut& hand, int offset, Rows& rows) const -> Summary {
  const auto add = [&](int row) { rows.add(offset + row); };
  const Ranks sets = ranks_in(hand.cards) & kSetRanks;
  std::array<int, 4> weak_by_width{};
  int weak = 0;
  for (Ranks left = sets; left; left &= left - 1) {
    const int rank = lowest_rank(left), width = count(hand.cards, rank);
    const int rivals = beaters(width, rank);
    weak += rivals > 0;
    weak_by_width[std::min(width, 4) - 1] += rivals > 2;
  }
  const auto lowest = [&](Ranks ranks) {
    return ranks ? 1 + (beaters(count(hand.cards, lowest_rank(ranks)), lowest_rank(ranks)) + 1) / 2
                 : 0;
  };
  const int small = count(hand.cards, kSmallJoker), big = count(hand.cards, kBigJoker);
  add(kHand.sets_jokers(popcount(sets), small + big));
  add(kHand.small_big_threes(small, big, count(hand.cards, 0) - 1));
  add(kHand.sets_beatable(popcount(sets), weak));
  add(kHand.cards(size(hand.cards)));
  add(kHand.weak_singles_pairs_trios(weak_by_width[0], weak_by_width[1], weak_by_width[2]));
  add(kHand.two_lowest_sets(lowest(sets), lowest(sets & (sets - 1))));
  return {popcount(sets) + (hand.cards != 0), weak};
}

}  // namespace shangyou::climbing
