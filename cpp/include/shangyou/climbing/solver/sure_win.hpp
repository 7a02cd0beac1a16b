#pragma once

#include <algorithm>

#include "shangyou/climbing/solver/node.hpp"
#include "shangyou/climbing/solver/outline.hpp"

// Proofs, without search, that a leader goes out before any opponent does. Its teammates pass, and
// it never passes itself, so these hold with locked passes and for either objective.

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

// The leader keeps the lead if each of its plays is unbeatable, or is its last, or has a *stopper*:
// a card, pair or bomb that beats any answer and is unbeatable itself. Answers use up an opponent's
// cards, so the plays that need stoppers must have fewer cards in all than any opponent holds.
template <int N>
bool patterns_surely_win(const Rules& rules, const Node<N>& node, const Outline& outline) {
  Ranks singles = 0, pairs = 0, trios = 0;
  int shortest = size(kDeck);
  bool bombed = false;
  node.each_opponent(node.turns.turn, [&](Hand rival) {
    singles |= at_least(rival, 1), pairs |= at_least(rival, 2), trios |= at_least(rival, 3);
    shortest = std::min(shortest, size(rival));
    bombed |= (at_least(rival, 4) && rules.allows(kBomb)) ||
              (has_both_jokers(rival) && rules.allows(kRocket));
  });
  if (bombed || !rules.allows(kPair)) return false;

  const Ranks bombs = at_least(outline.loose, 4);
  if (bombs && !rules.allows(kBomb)) return false;
  const Hand loose = outline.loose - bombs * 4;
  const Ranks not_boss = up_to_highest(singles);
  const Hand bosses = cards_of(loose, kAllRanks & ~not_boss), plain = loose - bosses;
  const Ranks my_trios = at_least(plain, 3), my_pairs = at_least(plain, 2) - my_trios,
              my_singles = at_least(plain, 1) - my_pairs - my_trios;

  int weak_singles = popcount(my_singles & below_top(singles));
  int weak_pairs = popcount(my_pairs & below_top(pairs));
  int carriers = popcount(my_trios);
  const auto use = [](int& supply, int& need) {
    const int used = std::min(supply, need);
    supply -= used, need -= used;
    return used;
  };
  if (rules.allows(kTrioPair)) use(carriers, weak_pairs);
  if (rules.allows(kTrioSingle)) use(carriers, weak_singles);
  if (carriers && !rules.allows(kTrio)) return false;

  // Only a bomb stops a trio or a chain. A trio is counted with the largest kicker.
  int weak_others = popcount(my_trios & below_top(trios));
  int exposed = 5 * weak_others, longest = weak_others ? 5 : 0;
  for (int index = 0; index < outline.chain_count; ++index) {
    const auto [width, length, rank] = outline.chains[index];
    bool beaten = false;
    node.each_opponent(node.turns.turn, [&, width = width, length = length,
                                         rank = rank](Hand rival) {
      beaten |= run_starts(at_least(rival, width) & rules.chainable() & above(rank), length) != 0;
    });
    if (beaten)
      ++weak_others, exposed += width * length, longest = std::max(longest, width * length);
  }

  int pair_stoppers = popcount(my_pairs & ~up_to_highest(pairs));
  exposed += 2 * use(pair_stoppers, weak_pairs);
  if (weak_others)  // the last play
    --weak_others, exposed -= longest;
  else if (weak_pairs)
    --weak_pairs;
  else if (weak_singles)
    --weak_singles;
  exposed += 2 * weak_pairs + weak_singles;

  int boss_cards = size(bosses), boss_pairs = popcount(at_least(bosses, 2));
  use(boss_cards, weak_singles);
  boss_pairs = std::min(boss_pairs, boss_cards / 2);
  use(boss_pairs, weak_pairs);
  return exposed < shortest && weak_others + weak_pairs + weak_singles <= popcount(bombs);
}

template <int N>
SHANGYOU_INLINE bool leader_surely_wins(const Rules& rules, const Node<N>& node,
                                        Outlines& outlines) {
  return node.going_out_decides() &&
         (rules.plays_sets() ? sets_surely_win(node)
                             : patterns_surely_win(rules, node, outlines[node.mover()]));
}

}  // namespace shangyou::climbing
