#pragma once

#include "shangyou/guandan/bots/recall.hpp"
#include "shangyou/guandan/plans.hpp"
#include "shangyou/net/features.hpp"

// A hand in terms that a player would use. They are measured against the *opposition*: the unseen
// cards for the actor, and the opponents' for the critic. Ranks are given by their powers, so what
// is learned at one level serves at all.
//
// Weights are numbered by the features, so new ones go after all the others of their network.

namespace shangyou::guandan::features {

using net::Feature;

struct HandLayout : net::Layout {
  Feature<7, kRanks> width_power{rows};
  Feature<3, 10> width_beaters{rows};
  Feature<4, kAce + 1> chain_top{rows};
  Feature<3, 4> chain_beaters{rows};
  Feature<kHandSize + 1> cards{rows};
  Feature<32> cost{rows};
  Feature<13, 5> plays_bombs{rows};
  Feature<10, 8> losers_controls{rows};
  Feature<7, 5, 3> weak_singles_pairs_trios{rows};
  Feature<5, 6> bombs_best_tier{rows};
  Feature<3, 3> wilds_free{rows};
  Feature<9, 9> two_lowest_singles{rows};
  Feature<9, 6> lowest_highest_pair{rows};
  Feature<6, 7> two_highest_cards{rows};
  Feature<kKinds> one_play{rows};
};
inline constexpr HandLayout kHand;

// From 0 for none to 9, exact up to 6.
constexpr int cards_band(int cards) { return std::min(cards, 7) + (cards > 10) + (cards > 16); }

// What the other features need to know of a hand.
struct Summary {
  int plays;  // bombs aside
  int losers, controls;
  int bombs, best_tier;
  int cost_band;
};

class Opposition {
 public:
  explicit Opposition(int level) : level_(level) {}

  // Adds cards that may be in one hand of at most `most` cards.
  void add(Cards cards, int most) {
    const Plays hand(cards, level_);
    const Counts counts = by_power(counts_of(cards), level_);
    for (int width = 1; width <= std::min(most, kWidest); ++width) {
      for (int power = kRanks - 1, higher = 0; power >= 0; higher += count(counts, power--) / width)
        beaters_[width - 1][power] += higher;
      int strong = kRanks;
      while (strong && beaters_[width - 1][strong - 1] <= 1) --strong;
      weak_[width - 1] = kAllRanks & (only(strong) - 1);
      const int length = width == 1 ? kStraightLength : 6 / width;
      if (most >= width * length)
        tops_[width - 1] |= chain_tops(hand.counts(), width, length, hand.wilds() > 0);
    }
    bombs_ += most >= kShortestBomb ? popcount(at_least(hand.counts(), kShortestBomb)) : 0;
  }

  int bombs() const { return bombs_; }  // of natural cards

  // How many of its plays could answer, from 0 to 9, bombs aside.
  int answers(const Reading& play) const {
    if (play.tier()) return 0;
    if (play.is_chain()) return popcount(tops_[play.width() - 1] & above(play.rank));
    return band(play.width(), play.height(level_));
  }

  // 0 if no play of the cut answers, 1 if one does, and 2 if that one has no answer in turn.
  int retakes(const Cut& cut, const Reading& play) const {
    if (play.tier()) return 0;
    int best = 0;
    for (const Reading& chain : cut.chains())
      if (chain.pattern == play.pattern && chain.rank > play.rank)
        best = std::max(best, 1 + !answers(chain));
    if (play.is_chain()) return best;
    const Ranks higher = at_least(cut.loose, play.width()) & ~at_least(cut.loose, kShortestBomb) &
                         above(play.height(level_));
    return higher ? 1 + !band(play.width(), highest_rank(higher)) : 0;
  }

  template <class Rows>
  void describe_groups(const Cut& cut, Ranks powers, int offset, Rows& rows) const {
    for (powers &= ranks_in(cut.loose); powers; powers &= powers - 1) {
      const int power = lowest_rank(powers), width = count(cut.loose, power);
      rows.add(offset + kHand.width_power(width - 1, power));
      if (width <= kWidest) rows.add(offset + kHand.width_beaters(width - 1, band(width, power)));
    }
  }

  template <class Rows>
  void describe_chains(const Cut& cut, int offset, Rows& rows) const {
    for (const Reading& chain : cut.chains()) {
      rows.add(offset + kHand.chain_top(chain.tier() ? 3 : chain.width() - 1, chain.rank));
      if (!chain.tier()) rows.add(offset + kHand.chain_beaters(chain.width() - 1, answers(chain)));
    }
  }

  template <class Rows>
  Summary describe_whole(Cards hand, const Cut& cut, int offset, Rows& rows) const;

 private:
  static constexpr int kWidest = 3;

  // Exact up to 5, then coarser up to 9.
  int band(int width, int power) const {
    const int beaters = beaters_[width - 1][power];
    return std::min(beaters, 6) + (beaters > 8) + (beaters > 14) + (beaters > 24);
  }

  int level_, bombs_ = 0;
  std::array<std::array<std::uint8_t, kRanks>, kWidest> beaters_{};
  std::array<Ranks, kWidest> tops_{};
  std::array<Ranks, kWidest> weak_{};  // the powers at which a group could be beaten more than once
};

template <class Rows>
Summary Opposition::describe_whole(Cards hand, const Cut& cut, int offset, Rows& rows) const {
  const auto add = [&](int row) { rows.add(offset + row); };
  const Counts loose = cut.loose;
  const Ranks bombs = at_least(loose, kShortestBomb), trios = at_least(loose, 3) & ~bombs;
  const Ranks pairs = exactly(loose, 2);
  const Ranks singles = ranks_in(loose) & ~at_least(loose, 2);
  const int weak_singles = popcount(singles & weak_[0]), weak_pairs = popcount(pairs & weak_[1]);
  const int weak_trios = popcount(trios & weak_[2]),
            carried = std::min(popcount(trios), weak_pairs);

  Summary whole{
      .plays = popcount(singles | pairs | trios) - std::min(popcount(trios), popcount(pairs)),
      .losers = weak_singles + weak_pairs - carried + weak_trios,
      .controls =
          popcount(singles | pairs | trios) - weak_singles - weak_pairs - weak_trios + cut.wilds,
      .bombs = popcount(bombs),
      .best_tier = 0,
      .cost_band = (cut.cost + 60) / 5};
  for (int cards = kShortestBomb; cards <= 7 && at_least(loose, cards); ++cards)
    whole.best_tier = Reading(kBomb, 0, cards).tier();
  for (const Reading& chain : cut.chains()) {
    whole.best_tier = std::max(whole.best_tier, chain.tier());
    ++(chain.tier() ? whole.bombs : whole.plays);
    if (!chain.tier()) ++(answers(chain) ? whole.losers : whole.controls);
  }
  const int cards = hand.size();
  if (cards && cards <= 6 && (cut.wilds || whole.plays + whole.bombs == 1))
    if (const auto all = as_one_play(hand, level_)) add(kHand.one_play(kind_of(*all)));

  // One more than the band of the lowest or highest of some groups, or 0 if there are none.
  const auto lowest = [&](Ranks powers, int width) {
    static constexpr std::array<std::uint8_t, 10> kCoarse = {1, 2, 3, 3, 4, 4, 5, 6, 7, 8};
    return powers ? kCoarse[band(width, lowest_rank(powers))] : 0;
  };
  const auto highest = [&](Counts counts, int width) {
    return counts ? 1 + band(width, highest_rank(counts)) : 0;
  };
  const Counts plain = loose - cards_of(loose, bombs) + cut.wilds * only(kLevelPower);
  add(kHand.cards(cards));
  add(kHand.cost(whole.cost_band));
  add(kHand.plays_bombs(whole.plays, whole.bombs));
  add(kHand.losers_controls(whole.losers, whole.controls + whole.bombs));
  add(kHand.weak_singles_pairs_trios(weak_singles, weak_pairs, popcount(trios)));
  add(kHand.bombs_best_tier(whole.bombs, whole.best_tier));
  add(kHand.wilds_free(hand.copies(wild_face(level_)), cut.wilds));
  add(kHand.two_lowest_singles(lowest(singles, 1), lowest(singles & (singles - 1), 1)));
  add(kHand.lowest_highest_pair(lowest(pairs, 2), highest(pairs | trios, 2)));
  add(kHand.two_highest_cards(highest(plain, 1),
                              highest(plain ? plain - only(highest_rank(plain)) : 0, 1)));
  return whole;
}

// 0 before any seat is out, 1 once the seat's side has won, and 2 once it has lost.
inline int standing_of(const PublicState& table, int seat) {
  return table.finished ? 2 - table.won(seat) : 0;
}

// Seats count on from the viewer's, so that its partner is 2.
constexpr int ahead_of(int viewer, int seat) { return (seat - viewer) & (kPlayers - 1); }

// A bomb's tier and a third of its height, or another play's height.
constexpr int strength_of(const Reading& play, int level) {
  return play.tier() ? 3 * (std::min(play.tier(), 5) - 1) + play.height(level) / 5
                     : play.height(level);
}

}  // namespace shangyou::guandan::features
