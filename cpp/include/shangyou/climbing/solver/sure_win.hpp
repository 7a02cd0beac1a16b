#pragma once

#include <algorithm>

#include "shangyou/climbing/solver/decomposition.hpp"
#include "shangyou/climbing/solver/node.hpp"

// Proofs, without search, that a seat goes out before any opponent does. Its teammates
// pass, and it never passes itself, so these hold with locked passes and for either objective.

namespace shangyou::climbing {

// The ranks that some rank of `rivals` is above.
constexpr Ranks below_top(Ranks rivals) { return up_to_highest(rivals) >> 4 & kAllRanks; }

// Puke: every set but the 3s, which go last, is unbeatable. No opponent may hold a joker.
template <int N>
bool sets_surely_win(const Node<N>& node) {
  const Hand hand = node.mover();
  bool sure = true;
  node.each_opponent(node.turns.turn, [&](Hand rival) {
    sure &= !cards_of(rival, kJokers);
    for (Ranks ranks = ranks_in(hand) & kSetRanks; ranks && sure; ranks &= ranks - 1)
      sure = !(at_least_wide(rival, count(hand, lowest_rank(ranks))) & above(lowest_rank(ranks)));
  });
  return sure;
}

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
    node.each_opponent(seat, [&](Hand rival) {
      singles_ |= at_least(rival, 1);
      pairs_ |= at_least(rival, 2);
      trios_ |= at_least(rival, 3);
      shortest_ = std::min(shortest_, size(rival));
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
  SHANGYOU_INLINE int sure_answer(int width, Ranks ranks, int cards,
                                  Decompositions& decompositions) const {
    const Hand hand = node_.hands[seat_];
    ranks &= at_least(hand, width) & ~below_top(width == 1 ? singles_ : pairs_);
    for (; ranks; ranks &= ranks - 1)
      if (exposure(decompositions[hand - lowest_bit(ranks) * width]) < cards)
        return lowest_rank(ranks);
    return 0;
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
    node_.each_opponent(seat_, [&](Hand rival) {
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
  if (rules.plays_sets()) return top.is_pass() && sets_surely_win(node);
  const Opposition<N> opposition(rules, node, node.turns.turn);
  if (!opposition.tame()) return false;
  if (top.is_pass())
    return opposition.exposure(decompositions[node.mover()]) < opposition.shortest();
  return top.pattern <= kPair && opposition.sure_answer(kBodyWidth[top.pattern], above(top.rank),
                                                        opposition.shortest(), decompositions);
}

}  // namespace shangyou::climbing
