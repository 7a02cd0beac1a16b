#pragma once

#include "shangyou/core/hand_facts.hpp"
#include "shangyou/core/history.hpp"
#include "shangyou/shengji/state.hpp"

namespace shangyou::shengji {

// Its bids leave out the passes, and are in the layout of the round's order.
using RoundHistory = History<PublicState, Move>;

// What one seat knows, and nothing more. The table has the size of every hand.
struct View : PublicState {
  using Move = shengji::Move;

  int seat = 0;
  Cards hand;
  Cards kitty;           // only the dealer has seen it
  RoundHistory history;  // empty in the view of a state
  HandFacts<Cards> facts;

  View() = default;
  View(const State& state, int viewer)
      : PublicState(state),
        seat(viewer),
        hand(state.hands[viewer]),
        kitty(viewer == dealer ? state.kitty : Cards{}) {}

  Cards unseen() const { return Cards::of(kAllFaces, rules.decks) - played - hand - kitty; }
  bool to_move() const { return !is_over() && turn() == seat; }

  // The table with only the cards that the viewer can place.
  State known() const {
    State state;
    static_cast<PublicState&>(state) = *this;
    state.hands = shown;
    for (const HandFact<Cards>& fact : facts)
      state.hands[fact.seat] = state.hands[fact.seat].united(fact.holds);
    state.hands[seat] = hand;
    state.kitty = kitty;
    return state;
  }

  // The viewer's moves: none unless it is to move, and only throws that no unseen card could beat.
  template <class Visit>
  bool each_move(Visit&& visit) const {
    return !to_move() || worst_case().each_move(visit);
  }

  std::uint64_t count_moves() const { return to_move() ? worst_case().count_moves() : 0; }

  // A state with the viewer's moves, because one rival holds every unseen card.
  State worst_case() const {
    State state = known();
    state.hands[rules.next_seat(seat)] = unseen();
    return state;
  }

  Word hash() const {
    return hand.hash(played.hash(hash_step(hash_step(mover * 8 + seat, points), order.trump())));
  }

  bool operator==(const View&) const = default;
};

}  // namespace shangyou::shengji
