#pragma once

#include <algorithm>

#include "shangyou/climbing/solver/decomposition.hpp"
#include "shangyou/climbing/solver/node.hpp"

// Sure wins: proofs, without search, that a seat goes out before any opponent does.
//
// Claim. A leader goes out first if its hand can be cut into plays of which each is unbeatable, or
// is the last, or has a *stopper*, and if no opponent can go out on the answers that this allows. A
// stopper is a play that beats any answer and is unbeatable itself, so it takes the lead back. A
// play that an opponent can beat is called *weak*. A follower wins if it has an unbeatable answer
// that leaves such a hand.
//
// It assumes that passing is free, since the seat's teammates pass throughout, and that no card is
// wild. The seat itself never passes, so locked passes do not matter. Each class below adds what
// its own game needs.

namespace shangyou::climbing {

// The ranks that some rank of `rivals` is above.
constexpr Ranks below_top(Ranks rivals) { return up_to_highest(rivals) >> 4 & kAllRanks; }

// The opponents of one seat in Puke. This assumes that hands end on 3s. Then an answer never
// empties a hand, and a leader wins if it keeps the lead until only its 3s are left.
//
// Example. 3 44 6 2 R leads against 3 99 K. The 44 and the 6 are weak. The R makes the 44
// unbeatable, and the 2 is a stopper for the 6, so the hand wins. Without the 2, nothing is proved.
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
    for (int width = 1; width <= kWidest; ++width) weak_[width] = below_top(answers[width]);
    top_ranks_ = kSetRanks & ~up_to_highest(held);
    const bool outranked = held & only(kBigJoker) && rules.jokers != Jokers::kTrump;
    safe_alone_ = outranked ? only(kBigJoker) : kJokers;
    if (rules.jokers != Jokers::kWild) safe_with_group_ = safe_alone_;
  }

  // Does this hand surely win if it has the lead?
  SHANGYOU_INLINE bool lose_to_leader(Hand hand) const {
    // Step 1. Set aside what can save a weak group: a joker, or cards above all the opponents'.
    int jokers = size(cards_of(hand, safe_with_group_));
    Hand top_cards = cards_of(hand, top_ranks_);
    hand = cards_of(hand, kSetRanks) - top_cards;

    // Step 2. Give up early if there are fewer of those than groups that are weak at any width.
    if (popcount(ranks_in(hand) & weak_[kWidest]) > jokers + size(top_cards)) return false;

    // Step 3. From the widest down, each weak group takes a stopper of its width, or else a joker.
    for (int width = kWidest; width; --width) {
      const Ranks groups = at_least_wide(hand, width);
      hand -= cards_of(hand, groups);
      for (int weak = popcount(groups & weak_[width]); weak; --weak) {
        const Ranks stoppers = width < kWidest ? at_least_wide(top_cards, width) : 0;
        if (stoppers)
          top_cards -= lowest_bit(stoppers) * width;
        else if (!jokers--)
          return false;
      }
    }
    return true;
  }

  // The rank of an unbeatable answer, of one or two cards, that leaves a sure win; 0 if none is
  // found. It beats any lower set without a joker.
  int sure_answer(Hand hand, int width) const {
    const Ranks plain = at_least_wide(hand, width) & kSetRanks & ~weak_[width];
    const Ranks jokers = ranks_in(hand) & (width == 1 ? safe_alone_ : safe_with_group_);
    const Ranks any = ranks_in(hand) & kSetRanks;
    // Try a joker alone, the highest plain set, and then the highest card with a joker.
    if (jokers && width == 1 && lose_to_leader(hand - lowest_bit(jokers)))
      return lowest_rank(jokers);
    if (const int rank = highest_rank(plain | 1); rank && lose_to_leader(hand - only(rank) * width))
      return rank;
    if (const int rank = highest_rank(any | 1);
        rank && jokers && width == 2 && lose_to_leader(hand - only(rank) - lowest_bit(jokers)))
      return rank;
    return 0;
  }

 private:
  static constexpr int kWidest = 4;  // wider groups are taken to be as easily beaten as this

  std::array<Ranks, kWidest + 1> weak_{};   // by width
  Ranks top_ranks_;                         // above every card of the opponents
  Ranks safe_alone_, safe_with_group_ = 0;  // the jokers that are unbeatable so
};

// The opponents of one seat in a pattern game. This assumes one deck, that pairs and chains may go
// at any time, and that no opponent `can_bomb`.
//
// Example. 3 9 2 leads against 6 Q K. The 3 and the 9 are weak. The 2 is a stopper for one, and the
// other goes last. The opponent can answer once, which sheds one of its three cards, so the hand
// wins. Against a lone K that one answer would be the opponent's last card, and nothing is proved.
template <int N>
class Opposition {
 public:
  static constexpr int kNoProof = size(kDeck);  // more cards than any hand has

  SHANGYOU_INLINE Opposition(const Rules& rules, const Node<N>& node, int seat)
      : rules_(rules), node_(node), seat_(seat) {
    node.each_opponent(seat, [&](int other) {
      const Hand rival = node.hands[other];
      singles_ |= at_least(rival, 1);
      pairs_ |= at_least(rival, 2);
      trios_ |= at_least(rival, 3);
      shortest_ = std::min(shortest_, node.cards_left(other));
      can_bomb_ |= lowest_bomb(rules, rival) != 0;
    });
  }

  int shortest() const { return shortest_; }  // of their hands
  bool can_bomb() const { return can_bomb_; }

  // The most cards that an opponent can shed while the seat, on lead, plays out a hand that is cut
  // so. The seat wins if each opponent holds more. kNoProof if it might lose the lead.
  SHANGYOU_NOINLINE int most_shed(Decomposition cut) const {
    // Step 1. Set aside the stoppers: bombs, and the cards above all the opponents'.
    const Ranks bombs = at_least(cut.loose(), 4);
    if (bombs && !rules_.allows(kBomb)) return kNoProof;
    const Hand loose = cut.loose() - bombs * 4;
    const Hand top_cards = cards_of(loose, kAllRanks & ~up_to_highest(singles_));
    const auto [singles, pairs, trios] = Groups(loose - top_cards);

    // Step 2. Count the weak singles and pairs. Each trio takes one of them away as its kicker.
    int weak_singles = popcount(singles & below_top(singles_));
    int weak_pairs = popcount(pairs & below_top(pairs_));
    int bare_trios = popcount(trios);
    if (rules_.allows_early(kTrioPair)) spend(bare_trios, weak_pairs);
    if (rules_.allows_early(kTrioSingle)) spend(bare_trios, weak_singles);
    if (bare_trios && !rules_.allows_early(kTrio)) return kNoProof;

    // Step 3. Count the weak trios and chains, and the cards in an answer to each. An answer to a
    // trio is taken to have the largest kicker.
    int weak_others = popcount(trios & below_top(trios_));
    int shed = 5 * weak_others, longest = weak_others ? 5 : 0;
    for (int index = 0; index < cut.chain_count(); ++index) {
      const Decomposition::Chain chain = cut.chain(index);
      const int cards = is_weak(chain) * chain.width * chain.length;
      weak_others += cards > 0;
      shed += cards;
      longest = std::max(longest, cards);
    }

    // Step 4. A pair above all the opponents' pairs is a stopper for a weak pair.
    int top_pairs = popcount(pairs & ~up_to_highest(pairs_));
    shed += 2 * spend(top_pairs, weak_pairs);

    // Step 5. The longest weak play goes last, where no answer matters. The rest may be answered.
    int last_play = 1;
    spend(last_play, weak_others);
    spend(last_play, weak_pairs);
    spend(last_play, weak_singles);
    shed += 2 * weak_pairs + weak_singles - longest;

    // Step 6. The top cards stop singles and then pairs. Whatever is still weak needs a bomb.
    int top_singles = size(top_cards);
    spend(top_singles, weak_singles);
    int spare_pairs = std::min(popcount(at_least(top_cards, 2)), top_singles / 2);
    spend(spare_pairs, weak_pairs);
    return weak_others + weak_pairs + weak_singles <= popcount(bombs) ? shed : kNoProof;
  }

  struct Answer {
    int rank = 0;  // 0 if there is none
    int most_shed = 0;
  };

  // The lowest single or pair among `ranks` that is unbeatable, and leaves a sure win against
  // opponents who each hold at least `cards` cards.
  SHANGYOU_INLINE Answer sure_answer(int width, Ranks ranks, int cards,
                                     Decompositions& decompositions) const {
    const Hand hand = node_.hands[seat_];
    ranks &= at_least(hand, width) & ~below_top(width == 1 ? singles_ : pairs_);
    for (; ranks; ranks &= ranks - 1)
      if (const int shed = most_shed(decompositions[hand - lowest_bit(ranks) * width]);
          shed < cards)
        return {lowest_rank(ranks), shed};
    return {};
  }

 private:
  // Meets as much of the need as the supply allows, and returns how much.
  static int spend(int& supply, int& need) {
    const int used = std::min(supply, need);
    supply -= used;
    need -= used;
    return used;
  }

  SHANGYOU_INLINE bool is_weak(Decomposition::Chain chain) const {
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
  bool can_bomb_ = false;
  Ranks singles_ = 0, pairs_ = 0, trios_ = 0;  // the ranks of which some opponent has so many
  int shortest_ = size(kDeck);
};

// Is the question settled for the mover's side, by a sure win from here?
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
  if (!top.is_pass() && top.pattern > kPair) return false;
  const Opposition<N> opposition(rules, node, node.turns.turn);
  if (opposition.can_bomb()) return false;
  const int shortest = opposition.shortest();
  if (top.is_pass()) return opposition.most_shed(decompositions[node.mover()]) < shortest;
  const int width = kBodyWidth[top.pattern];
  return opposition.sure_answer(width, above(top.rank), shortest, decompositions).rank;
}

}  // namespace shangyou::climbing
