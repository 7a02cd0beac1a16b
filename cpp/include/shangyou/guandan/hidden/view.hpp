#pragma once

#include "shangyou/core/hand_facts.hpp"
#include "shangyou/core/history.hpp"
#include "shangyou/guandan/state.hpp"

namespace shangyou::guandan {

using DealHistory = History<PublicState, Move>;
using Sizes = std::array<std::uint8_t, kPlayers>;

// The seat that the fact is about has made this move.
inline void note_play(HandFact<Cards>& fact, const Move& move) {
  fact.holds = fact.holds.without(move.cards);
  fact.lacks = fact.lacks.without(move.cards);
}

// What one seat knows, and nothing more.
struct View : PublicState {
  using Move = guandan::Move;

  int seat = 0;
  Cards hand;
  Sizes sizes{};
  DealHistory history;  // empty in the view of a state
  HandFacts<Cards> facts;

  View() = default;
  View(const State& state, int viewer)
      : PublicState(state), seat(viewer), hand(state.hands[viewer]) {
    for (int other = 0; other < kPlayers; ++other) sizes[other] = state.hands[other].size();
  }

  Cards unseen() const { return kDeck - played - hand; }
  int cards_held(int holder) const { return sizes[holder]; }
  bool to_move() const { return !is_over() && turn() == seat; }

  // The viewer's moves: none unless it is to move.
  bool each_move(MoveVisitor visit) const { return !to_move() || each_move_of(hand, visit); }
  std::uint64_t count_moves() const { return to_move() ? count_moves_of(hand) : 0; }

  // The table, with the viewer's cards alone.
  State own_part() const {
    State state{{*this}};
    state.hands[seat] = hand;
    return state;
  }

  Word hash() const { return hash_step(own_part().hash(), seat); }

  bool operator==(const View&) const = default;
};

}  // namespace shangyou::guandan
