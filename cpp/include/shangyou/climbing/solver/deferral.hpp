#pragma once

#include <span>

#include "shangyou/climbing/solver/node.hpp"
#include "shangyou/search/proof.hpp"

// Deferred discards. The losing side's choices among low singles, pairs and kickers make most of a
// proof. So one play stands for them all: the cards stay in the hand, to be played again, and only
// count toward going out. Opponents must beat the highest of the choices, and teammates the lowest.
//
// A seat can copy any real line that way, and goes out on the same move. So a win against deferred
// discards is a win, and a loss proves nothing.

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
    play.highest = play.rank;
    play.deferring =
        (kKickerWidth[play.pattern] ||
         ((play.pattern <= kPair || play.pattern == kSet) && low & only(play.rank))) &&
        node.deferred[node.turns.turn] + size(discards_of(rules, play)) <= kMostDeferred;
    Play* last = kept ? &moves[kept - 1].move : nullptr;
    if (play.deferring && last && last->deferring && detail::differ_in_discards(*last, play))
      last->highest = play.rank;  // moves are listed from the lowest up
    else
      moves[kept++] = {play, priority};
  }
  return kept;
}

}  // namespace shangyou::climbing
