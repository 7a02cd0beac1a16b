#pragma once

#include <algorithm>
#include <array>

#include "shangyou/climbing/solver/hand_key.hpp"
#include "shangyou/climbing/solver/sure_win.hpp"

namespace shangyou::climbing {

// Plays that need no search, because an opponent can take them and then surely win. The proofs are
// made against whole hands, so they hold for later plays too: fewer cards can only beat less.
class Traps {
 public:
  template <int N>
  SHANGYOU_INLINE Traps(const Rules& rules, const Node<N>& node, Decompositions& decompositions) {
    const int mover = node.turns.turn;
    if (mover == 0 && node.outs_to_lose > 1) return;
    rules.plays_sets() ? set_by_sets(rules, node) : set_by_patterns(rules, node, decompositions);
    caught_ = floors_;
    if constexpr (N > 2)
      if (mover && (floors_[0] | floors_[1])) {
        Covers covers{};
        for (int mate = mover + 1; mate < N; ++mate) add_covers(rules, node, mate, covers);
        for (int index = 0; index < 2; ++index)
          if (covers[index]) caught_[index] = 0;
        for (int mate = mover; mate < N; ++mate)
          if (const int cards = node.cards_left(mate); cards == 1 || cards == 2)
            caught_[cards - 1] = 0;
      }
  }

  SHANGYOU_INLINE bool catches(const Move& move) const {
    const int width = move.pattern == kSet ? move.length : move.pattern + 1;
    return (width <= 2 && move.rank < caught_[width - 1] &&
            (move.pattern != kSet || !cards_of(move.cards, kJokers))) ||
           after_bomb_ < shortest_ - size(move.cards);
  }

  // At a lead: must the mover's side walk into a trap before it can have its way? A group is
  // *stuck* if it is too low to be played, in no chain, and no kicker. One can go as a last play.
  template <int N>
  SHANGYOU_INLINE bool leave_no_way_out(const Rules& rules, const Node<N>& node,
                                        const HandKeys& hand_keys) const {
    if (!floors_[0]) return false;
    const auto stuck = [&](int seat) {
      const Hand hand = node.hands[seat];
      const Ranks singles = ~at_least_wide(hand, 2) & (only(floors_[0]) - 1);
      const Ranks pairs = ~at_least_wide(hand, 3) & (only(std::min(floors_[0], floors_[1])) - 1);
      const int carried = rules.plays_sets()
                              ? size(cards_of(hand, kJokers)) - 1
                              : popcount(at_least(hand, 3)) + popcount(at_least(hand, 4));
      return popcount(hand_keys.free(hand) & (singles | pairs)) - carried - node.deferred[seat];
    };
    if (N == 2 || node.solo_moves()) return stuck(node.turns.turn) > 1 + exposure_;
    Covers covers{};
    int finishers = 0, outs = -1;
    for (int mate = N - 1; mate; --mate) {
      if (!node.hands[mate]) continue;
      // A later seat that goes out clears the table, unless that gives the solo its turn.
      const int cleared = std::clamp(outs++, 0, node.outs_to_lose - 1);
      finishers +=
          stuck(mate) - covers[0] - (floors_[1] ? covers[1] : 0) - cleared <= 1 + exposure_;
      add_covers(rules, node, mate, covers);
    }
    return finishers < (exposure_ ? 1 : node.outs_to_lose);
  }

 private:
  // For singles and pairs, how often later teammates can play over one and out of the trap's reach.
  using Covers = std::array<int, 2>;

  template <int N>
  SHANGYOU_INLINE void add_covers(const Rules& rules, const Node<N>& node, int mate,
                                  Covers& covers) const {
    const Hand hand = node.hands[mate];
    const int jokers = size(cards_of(hand, kJokers));
    const int others = rules.plays_sets() ? jokers : popcount(at_least(hand, 4)) + jokers / 2;
    covers[0] += size(hand & -only(floors_[0])) + others;
    covers[1] += size(cards_of(hand, at_least_wide(hand, 2) & -only(floors_[1]))) / 2 + others;
  }

  void raise(int width, int floor, int exposure) {
    if (floor <= floors_[width - 1]) return;
    floors_[width - 1] = floor;
    exposure_ = std::max(exposure_, exposure);
  }

  template <int N>
  SHANGYOU_INLINE void set_by_patterns(const Rules& rules, const Node<N>& node,
                                       Decompositions& decompositions) {
    node.each_opponent(node.turns.turn, [&](int seat) {
      if (node.turns.locked & seat_bit(seat)) return;
      const Hand hand = node.hands[seat];
      const Opposition<N> opposition(rules, node, seat);
      shortest_ = opposition.shortest();
      // A last play needs no proof.
      if (const int width = count(hand, lowest_rank(hand));
          width <= 2 && hand == lowest_bit(ranks_in(hand)) * width &&
          rules.allows(Pattern(width - 1)))
        raise(width, lowest_rank(hand), 0);
      if (!opposition.tame()) return;
      for (const Pattern pattern : {kSingle, kPair})
        if (const int width = kBodyWidth[pattern];
            node.turns.leading() || node.turns.top.pattern == pattern) {
          const auto [rank, exposure] =
              opposition.sure_answer(width, above(0), shortest_ - width, decompositions);
          raise(width, rank, exposure);
        }
      if (const Hand bomb = lowest_bomb(rules, hand))
        after_bomb_ = std::min(after_bomb_, opposition.exposure(decompositions[hand - bomb]));
    });
  }

  template <int N>
  void set_by_sets(const Rules& rules, const Node<N>& node) {
    const SetOpposition opposition(rules, node, node.solo_moves());  // that of any of the others
    node.each_opponent(node.turns.turn, [&](int seat) {
      if (node.turns.locked & seat_bit(seat)) return;
      for (int width = 1; width <= 2; ++width)
        if (node.turns.leading() || node.turns.top.length == width)
          raise(width, opposition.sure_answer(node.hands[seat], width), 0);
    });
  }

  int shortest_ = 0;              // of the hands of the mover's side
  int after_bomb_ = size(kDeck);  // the least exposure of an opponent that has bombed
  int exposure_ = 0;              // the most of one that has taken a single or a pair
  // Singles and pairs are taken if they reach an opponent below the floors. The mover's own must be
  // below `caught_` to be sure of reaching one.
  std::array<int, 2> floors_{}, caught_{};
};

}  // namespace shangyou::climbing
