#pragma once

#include <span>

#include "shangyou/climbing/solver/node.hpp"
#include "shangyou/search/proof.hpp"

// Deferred discards. The losing side's choices among low singles, pairs and kickers make most of a
// proof. So one play stands for them all: the cards stay in the hand, to be played again, and only
// count toward going out. Opponents must beat the highest of the choices, and teammates the lowest.
//
// Claim. A win against a side that defers its discards is a true win. That side can copy any real
// line, with at least the same cards in hand, and goes out on the same move. A loss against it
// proves nothing, so only the narrowest searches of widening.hpp use this.
//
// It assumes that passing is free, that no card is wild, and that no pattern must empty the hand,
// since a hand that keeps its discards could not copy such a play.
//
// Example. A seat of the team leads with 4 6 9 A against Q K. Its three low singles become one
// play, which the solo must answer as if it were the 9. The seat then still has all four cards to
// choose from, but is out after playing three more.

namespace shangyou::climbing {

namespace detail {
// Can one play stand for both moves?
constexpr bool differ_in_discards(const Move& one, const Move& other) {
  if (one.pattern != other.pattern || one.length != other.length) return false;
  if (kKickerWidth[one.pattern]) return one.rank == other.rank;
  return one.pattern != kSet || !cards_of(one.cards ^ other.cards, kJokers);
}

// The ranks below the opponents' best few cards. A later level leaves out more of those.
template <int N>
Ranks low_ranks(const Rules& rules, const Node<N>& node) {
  Hand rivals = 0;
  node.each_opponent(node.turns.turn, [&](int seat) { rivals += node.hands[seat]; });
  constexpr int kBestCards[2][Widening::kDeferringLevels] = {{2, 4}, {4, 9}};  // team, solo
  int rank = kRanks;
  for (int best = kBestCards[node.solo_moves()][node.widening.level()]; best > 0 && rank;)
    best -= count(rivals, --rank);
  return (only(rank) - 1) & deferrable(rules);
}
}  // namespace detail

// Replaces each run of moves that differ only in their discards by one play. Returns the number of
// plays.
template <int N>
std::size_t defer_discards(const Rules& rules, const Node<N>& node,
                           std::span<Candidate<Play>> moves) {
  constexpr int kMostDeferred = 15;  // the table has four bits for it
  const Ranks low = detail::low_ranks(rules, node);
  std::size_t kept = 0;
  for (auto [play, priority] : moves) {
    // Step 1. Kickers are discards, and so are low singles, pairs and sets.
    play.highest = play.rank;
    play.deferring =
        (kKickerWidth[play.pattern] ||
         ((play.pattern <= kPair || play.pattern == kSet) && low & only(play.rank))) &&
        node.deferred[node.turns.turn] + size(discards_of(rules, play)) <= kMostDeferred;
    // Step 2. Merge the play into the one before, if that can stand for both.
    Play* last = kept ? &moves[kept - 1].move : nullptr;
    if (play.deferring && last && last->deferring && detail::differ_in_discards(*last, play))
      last->highest = play.rank;  // moves are listed from the lowest up
    else
      moves[kept++] = {play, priority};
  }
  return kept;
}

}  // namespace shangyou::climbing
