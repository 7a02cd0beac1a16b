#pragma once

#include <algorithm>

#include "shangyou/climbing/solver/decomposition.hpp"
#include "shangyou/climbing/solver/node.hpp"

// Proofs, without search, that a seat goes out before any opponent does. Its teammates
// pass, and it never passes itself, so these hold with locked passes and for either objective.

namespace shangyou::climbing {

// The ranks that some rank of `rivals` is above.
constexpr Ranks below_top(Ranks rivals) { return up_to_highest(rivals) >> 4 & kAllRanks; }

// The opponents of one seat in Puke. An answer never empties a hand, so a leader wins if it keeps
// the lead until only its 3s are left.
class SetOpposition {
 public:
  template <int N>
  SHANGYOU_INLINE SetOpposition(const Rules& rules, const Node<N>& node, int seat) {
    Ranks held = 0;
    std::array<Ranks, kWidest + 1> answers{};  // by width; a joker's rank stands for any answer
    node.each_opponent(seat, [&](int other) {
      const Hand rival = node.hands[other];
      held |= ranks_in(rival);
      for (int width = 1; width <= kWidest; ++width)
        answers[width] |= at_least_wide(rival, width) & kSetRanks;
      if (!cards_of(rival, kJokers)) return;
      const int jokers = size(cards_of(rival, kJokers));
      for (int width = 1; width <= kWidest; ++width)
        answers[width] |= width <= jokers || rules.jokers == Jokers::kTrump
                              ? kJokers
                              : at_least_wide(rival, width - jokers) & kSetRanks;
    });
    for (int width = 1; width <= kWidest; ++width) beaten_[width] = below_top(answers[width]);
    bosses_ = kSetRanks & ~up_to_highest(held);
    const bool outranked = held & only(kBigJoker) && rules.jokers != Jokers::kTrump;
    lone_jokers_ = outranked ? only(kBigJoker) : kJokers;
    if (rules.jokers != Jokers::kWild) top_jokers_ = lone_jokers_;
  }

  // Each group must be unbeatable, or be made so by a joker, or have a stopper: as many cards that
  // are above every card of the opponents.
  SHANGYOU_INLINE bool lose_to_leader(Hand hand) const {
    int jokers = size(cards_of(hand, top_jokers_));
    Hand bosses = cards_of(hand, bosses_);
    hand = cards_of(hand, kSetRanks) - bosses;
    if (popcount(ranks_in(hand) & beaten_[kWidest]) > jokers + size(bosses)) return false;
    for (int width = kWidest; width; --width) {
      const Ranks groups = at_least_wide(hand, width);
      hand -= cards_of(hand, groups);
      for (int weak = popcount(groups & beaten_[width]); weak; --weak) {
        const Ranks stoppers = width < kWidest ? at_least_wide(bosses, width) : 0;
        if (stoppers)
          bosses -= lowest_bit(stoppers) * width;
        else if (!jokers--)
          return false;
      }
    }
    return true;
  }

  // The highest rank of an unbeatable answer, of one or two cards, that leaves a sure win; 0 if
  // there is none. It beats any lower set without a joker.
  int sure_answer(Hand hand, int width) const {
    const Ranks plain = at_least_wide(hand, width) & kSetRanks & ~beaten_[width];
    const Ranks jokers = ranks_in(hand) & (width == 1 ? lone_jokers_ : top_jokers_);
    const Ranks fillers = ranks_in(hand) & kSetRanks;
    if (jokers && width == 1 && lose_to_leader(hand - lowest_bit(jokers)))
      return lowest_rank(jokers);
    if (const int rank = highest_rank(plain | 1); rank && lose_to_leader(hand - only(rank) * width))
      return rank;
    if (const int rank = highest_rank(fillers | 1);
        rank && jokers && width == 2 && lose_to_leader(hand - only(rank) - lowest_bit(jokers)))
      return rank;
    return 0;
  }

 private:
  static constexpr int kWidest = 4;  // wider groups are taken to be as easily beaten as this

  std::array<Ranks, kWidest + 1> beaten_{};  // by width
  Ranks bosses_;
  Ranks lone_jokers_, top_jokers_ = 0;  // those that are unbeatable alone, and beside any group
};

// The opponents of one seat in a pattern game.
template <int N>
class Opposition {
 public:
  static constexpr int kUnsure = size(kDeck);

  SHANGYOU_INLINE Opposition(const Rules& rules, const Node<N>& node, int seat)
      : rules_(rules),
        node_(node),
        seat_(seat),
        tame_(rules.allows(kPair) && !(rules.last_only & kReliedOn)) {
    node.each_opponent(seat, [&](int other) {
      const Hand rival = node.hands[other];
      singles_ |= at_least(rival, 1);
      pairs_ |= at_least(rival, 2);
      trios_ |= at_least(rival, 3);
      shortest_ = std::min(shortest_, node.cards_left(other));
      tame_ &= !lowest_bomb(rules, rival);
    });
  }

  int shortest() const { return shortest_; }

  // No opponent can bomb, pairs are plays, and chains and bombs need not come last. The proofs
  // below need all of that.
  bool tame() const { return tame_; }

  // A leader keeps the lead if each of its plays is unbeatable, or is its last, or has a *stopper*:
  // a card, pair or bomb that beats any answer and is unbeatable itself. Returns the most cards
  // that an opponent can shed in such answers, or kUnsure. The leader wins if each holds more.
  int exposure(const Decomposition& decomposition) const {
    const Ranks bombs = at_least(decomposition.loose, 4);
    if (bombs && !rules_.allows(kBomb)) return kUnsure;
    const Hand loose = decomposition.loose - bombs * 4;
    const Hand bosses = cards_of(loose, kAllRanks & ~up_to_highest(singles_));
    const auto [singles, pairs, trios] = Groups(loose - bosses);

    int weak_singles = popcount(singles & below_top(singles_));
    int weak_pairs = popcount(pairs & below_top(pairs_));
    int carriers = popcount(trios);
    if (rules_.allows_early(kTrioPair)) use(carriers, weak_pairs);
    if (rules_.allows_early(kTrioSingle)) use(carriers, weak_singles);
    if (carriers && !rules_.allows_early(kTrio)) return kUnsure;

    // Only a bomb stops a trio or a chain. A trio is counted with the largest kicker.
    int weak_others = popcount(trios & below_top(trios_));
    int exposed = 5 * weak_others, longest = weak_others ? 5 : 0;
    for (int index = 0; index < decomposition.chain_count; ++index) {
      const Decomposition::Chain chain = decomposition.chains[index];
      const int cards = beaten(chain) * chain.width * chain.length;
      weak_others += cards > 0;
      exposed += cards;
      longest = std::max(longest, cards);
    }

    int pair_stoppers = popcount(pairs & ~up_to_highest(pairs_));
    exposed += 2 * use(pair_stoppers, weak_pairs);
    int last_play = 1;
    use(last_play, weak_others);
    use(last_play, weak_pairs);
    use(last_play, weak_singles);
    exposed += 2 * weak_pairs + weak_singles - longest;

    int boss_cards = size(bosses);
    use(boss_cards, weak_singles);
    int boss_pairs = std::min(popcount(at_least(bosses, 2)), boss_cards / 2);
    use(boss_pairs, weak_pairs);
    return weak_others + weak_pairs + weak_singles <= popcount(bombs) ? exposed : kUnsure;
  }

  // The lowest rank among `ranks` of a single or pair that is unbeatable and leaves a sure win
  // against opponents of `cards` cards; 0 if there is none.
  SHANGYOU_INLINE std::pair<int, int> sure_answer(int width, Ranks ranks, int cards,
                                                  Decompositions& decompositions) const {
    const Hand hand = node_.hands[seat_];
    ranks &= at_least(hand, width) & ~below_top(width == 1 ? singles_ : pairs_);
    for (; ranks; ranks &= ranks - 1)
      if (const int exposed = exposure(decompositions[hand - lowest_bit(ranks) * width]);
          exposed < cards)
        return {lowest_rank(ranks), exposed};
    return {};
  }

 private:
  static constexpr Word kReliedOn =
      bit(kPair) | bit(kStraight) | bit(kPairChain) | bit(kBomb) | bit(kRocket);

  // Meets as much of the need as the supply allows, and returns how much.
  static int use(int& supply, int& need) {
    const int used = std::min(supply, need);
    supply -= used;
    need -= used;
    return used;
  }

  bool beaten(Decomposition::Chain chain) const {
    Ranks answers = 0;
    node_.each_opponent(seat_, [&](int other) {
      const Hand rival = node_.hands[other];
      answers |= run_starts(at_least(rival, chain.width) & rules_.chainable() & above(chain.rank),
                            chain.length);
    });
    return answers;
  }

  const Rules& rules_;
  const Node<N>& node_;
  int seat_;
  bool tame_;
  Ranks singles_ = 0, pairs_ = 0, trios_ = 0;
  int shortest_ = size(kDeck);
};

template <int N>
SHANGYOU_INLINE bool mover_surely_wins(const Rules& rules, const Node<N>& node,
                                       Decompositions& decompositions) {
  if (!node.going_out_decides()) return false;
  const Move& top = node.turns.top;
  if (rules.plays_sets()) {
    if (top.length > 2 || cards_of(top.cards, kJokers)) return false;
    const SetOpposition opposition(rules, node, node.turns.turn);
    return top.is_pass() ? opposition.lose_to_leader(node.mover())
                         : opposition.sure_answer(node.mover(), top.length) > top.rank;
  }
  const Opposition<N> opposition(rules, node, node.turns.turn);
  if (!opposition.tame()) return false;
  if (top.is_pass())
    return opposition.exposure(decompositions[node.mover()]) < opposition.shortest();
  return top.pattern <= kPair && opposition
                                     .sure_answer(kBodyWidth[top.pattern], above(top.rank),
                                                  opposition.shortest(), decompositions)
                                     .first;
}

}  // namespace shangyou::climbing
