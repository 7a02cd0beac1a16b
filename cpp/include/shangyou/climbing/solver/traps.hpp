#pragma once

#include <algorithm>
#include <array>

#include "shangyou/climbing/solver/hand_key.hpp"
#include "shangyou/climbing/solver/sure_win.hpp"

// Traps: plays that need no search, because an opponent can take them and then surely win.
//
// First claim. If an opponent has a single or a pair that leaves it a sure win, then every lower
// single or pair that reaches it loses. If it has a bomb that leaves one, so does every play.
//
// Second claim. Those sure wins are proved against the whole hands of the mover's side, and fewer
// cards can only beat less, so the trap stays set for the rest of the deal. A hand with more groups
// below it than it has ways to be rid of them can therefore never go out.
//
// Both assume what sure_win.hpp does, and that the opponent's going out decides the question.
//
// Example. 4 7 99 leads against 5 A. The A takes any single and leaves only the 5, so no single is
// searched. The 4 and the 7 can be neither kickers nor part of a chain, and only one can be the
// last play, so the position is lost. 4 99 would win, by the 99 and then the 4.

namespace shangyou::climbing {

class Traps {
 public:
  template <int N>
  SHANGYOU_INLINE Traps(const Rules& rules, const Shortcuts& shortcuts, const Node<N>& node,
                        Decompositions& decompositions) {
    const int mover = node.turns.turn;
    if (!shortcuts.traps || (mover == 0 && node.outs_to_lose > 1)) return;

    // Step 1. Find the ranks below which an opponent takes a single, and a pair, and then wins.
    if (!rules.plays_sets())
      set_by_patterns(rules, node, shortcuts.sure_wins, decompositions);
    else if (shortcuts.sure_wins)
      set_by_sets(rules, node);
    caught_below_ = taken_below_;

    // Step 2. In a team, the mover's play may never reach the solo: a teammate who plays before the
    // solo may overtake it, or the play may take the mover or that teammate out.
    if constexpr (N > 2)
      if (mover && (taken_below_[kSingle] | taken_below_[kPair])) {
        Rescues rescues{};
        for (int mate = mover + 1; mate < N; ++mate) add_rescues(rules, node.hands[mate], rescues);
        for (const Pattern pattern : {kSingle, kPair})
          if (rescues[pattern]) caught_below_[pattern] = 0;
        for (int mate = mover; mate < N; ++mate)
          if (const int cards = node.cards_left(mate); cards == 1 || cards == 2)
            caught_below_[cards - 1] = 0;
      }
  }

  // The first claim, for a play of the mover.
  SHANGYOU_INLINE bool catches(const Move& move) const {
    const int width = move.pattern == kSet ? move.length : move.pattern + 1;
    return (width <= 2 && move.rank < caught_below_[width - 1] &&
            (move.pattern != kSet || !cards_of(move.cards, kJokers))) ||
           shed_after_bomb_ < shortest_ - size(move.cards);
  }

  // The second claim, at a lead: must the mover's side walk into a trap before it can win?
  template <int N>
  SHANGYOU_INLINE bool leave_no_way_out(const Rules& rules, const Node<N>& node,
                                        const HandKeys& hand_keys) const {
    if (!taken_below_[kSingle]) return false;
    // One stuck group can be the last play. Others can be shed while the opponent plays out.
    const int ways_out = 1 + shed_after_taking_;
    if (N == 2 || node.solo_moves())
      return stuck_groups(rules, node, node.turns.turn, hand_keys) > ways_out;

    // A teammate has more ways, through those who play between it and the solo. So count the seats
    // that might go out, from the last one back.
    Rescues rescues{};
    int finishers = 0, later_seats = 0;
    for (int mate = N - 1; mate; --mate) {
      if (!node.hands[mate]) continue;
      const int rescued = rescues[kSingle] + (taken_below_[kPair] ? rescues[kPair] : 0);
      // A later seat that goes out clears the table, unless that gives the solo its turn.
      const int cleared = std::clamp(later_seats++ - 1, 0, node.outs_to_lose - 1);
      finishers += stuck_groups(rules, node, mate, hand_keys) - rescued - cleared <= ways_out;
      add_rescues(rules, node.hands[mate], rescues);
    }
    // If one seat can go out while the solo plays out, the solo's sure win is void.
    return finishers < (shed_after_taking_ ? 1 : node.outs_to_lose);
  }

 private:
  // For singles and for pairs: at most how often teammates can overtake one with a play that the
  // trap does not take.
  using Rescues = std::array<int, 2>;

  SHANGYOU_INLINE void add_rescues(const Rules& rules, Hand hand, Rescues& rescues) const {
    const int jokers = size(cards_of(hand, kJokers));
    // Bombs overtake either, and so may each of Puke's jokers.
    const int either = rules.plays_sets() ? jokers : popcount(at_least(hand, 4)) + jokers / 2;
    const Ranks high_pairs = at_least_wide(hand, 2) & -only(taken_below_[kPair]);
    rescues[kSingle] += size(hand & -only(taken_below_[kSingle])) + either;
    rescues[kPair] += size(cards_of(hand, high_pairs)) / 2 + either;
  }

  // At least how many of a seat's groups can be played only into the trap: those that are too low
  // and in no chain, less as many as can go as kickers or stay deferred.
  template <int N>
  SHANGYOU_INLINE int stuck_groups(const Rules& rules, const Node<N>& node, int seat,
                                   const HandKeys& hand_keys) const {
    const Hand hand = node.hands[seat];
    const Ranks singles = ~at_least_wide(hand, 2) & (only(taken_below_[kSingle]) - 1);
    // A pair is stuck only if its cards are trapped singly too.
    const Ranks pairs = ~at_least_wide(hand, 3) & (only(std::ranges::min(taken_below_)) - 1);
    // Each of Puke's jokers can carry a group, but its last play is kept for the 3s.
    const int carried = rules.plays_sets()
                            ? size(cards_of(hand, kJokers)) - 1
                            : popcount(at_least(hand, 3)) + popcount(at_least(hand, 4));
    return popcount(hand_keys.free(hand) & (singles | pairs)) - carried - node.deferred[seat];
  }

  // An opponent has a play of this width and rank, after which it wins.
  void set_trap(int width, int rank, int most_shed) {
    if (rank <= taken_below_[width - 1]) return;
    taken_below_[width - 1] = rank;
    shed_after_taking_ = std::max(shed_after_taking_, most_shed);
  }

  template <int N>
  SHANGYOU_INLINE void set_by_patterns(const Rules& rules, const Node<N>& node, bool sure_wins,
                                       Decompositions& decompositions) {
    node.each_opponent(node.turns.turn, [&](int seat) {
      if (node.turns.locked & seat_bit(seat)) return;
      const Hand hand = node.hands[seat];
      const Opposition<N> movers_side(rules, node, seat);
      shortest_ = movers_side.shortest();

      // A hand that is one single or one pair goes out on any lower one.
      if (const int width = count(hand, lowest_rank(hand));
          width <= 2 && hand == lowest_bit(ranks_in(hand)) * width &&
          rules.allows(Pattern(width - 1)))
        set_trap(width, lowest_rank(hand), 0);

      // Any other needs a sure win, against a side that has shed the trapped play.
      if (!sure_wins || movers_side.can_bomb()) return;
      for (const Pattern pattern : {kSingle, kPair})
        if (node.turns.leading() || node.turns.top.pattern == pattern) {
          const int width = kBodyWidth[pattern];
          const auto [rank, most_shed] =
              movers_side.sure_answer(width, above(0), shortest_ - width, decompositions);
          set_trap(width, rank, most_shed);
        }
      if (const Hand bomb = lowest_bomb(rules, hand))
        shed_after_bomb_ =
            std::min(shed_after_bomb_, movers_side.most_shed(decompositions[hand - bomb]));
    });
  }

  template <int N>
  void set_by_sets(const Rules& rules, const Node<N>& node) {
    if (node.turns.top.length > 2) return;
    // All of the mover's opponents have the same opponents, so any one of them will do.
    const SetOpposition movers_side(rules, node, node.solo_moves() ? 1 : 0);
    node.each_opponent(node.turns.turn, [&](int seat) {
      if (node.turns.locked & seat_bit(seat)) return;
      for (int width = 1; width <= 2; ++width)
        if (node.turns.leading() || node.turns.top.length == width)
          set_trap(width, movers_side.sure_answer(node.hands[seat], width), 0);
    });
  }

  // For singles and for pairs: the rank below which one loses if it reaches an opponent, and below
  // which the mover's own is sure to reach one.
  std::array<int, 2> taken_below_{}, caught_below_{};
  int shortest_ = 0;  // of the hands of the mover's side
  // The most cards that such a hand can shed while the opponent plays out, after that has taken a
  // single or a pair, and after it has bombed.
  int shed_after_taking_ = 0, shed_after_bomb_ = size(kDeck);
};

}  // namespace shangyou::climbing
