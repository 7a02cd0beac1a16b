#pragma once

#include <array>
#include <cstdint>

#include "shangyou/climbing/auction.hpp"
#include "shangyou/core/hand_facts.hpp"
#include "shangyou/core/history.hpp"

namespace shangyou::climbing {

// The seats of its bids are numbered from the landlord, as those of a state are.
using DealHistory = History<PublicState, Move, Bid>;

// The seat that the fact is about has made this move.
inline void note_play(HandFact<Hand>& fact, const Move& move) {
  fact.holds = without(fact.holds, move.cards);
  fact.lacks = without(fact.lacks, move.cards);
}

// What one seat knows, and nothing more.
struct View : PublicState {
  using Move = climbing::Move;

  int seat = 0;
  Hand hand = 0;
  std::array<std::uint8_t, kMostPlayers> sizes{};
  DealHistory history;  // empty in the view of a state
  HandFacts<Hand> facts;

  View() = default;
  View(const State& state, int viewer)
      : PublicState(state), seat(viewer), hand(state.hands[viewer]) {
    for (int other = 0; other < players(); ++other) sizes[other] = size(state.hands[other]);
  }

  Hand unseen() const { return rules.deck() - played - hand; }
  int cards_held(int holder) const { return sizes[holder]; }
  bool to_move() const { return !is_over() && turn() == seat; }

  // The viewer's moves: none unless it is to move.
  template <class Visit>
  bool each_move(Visit&& visit) const {
    return !to_move() || each_play_or_pass(situation(hand), visit);
  }

  std::uint64_t count_moves() const {
    return to_move() ? climbing::count_moves(situation(hand)) : 0;
  }

  // For the bot of a viewer who is to move; see Situation::thrifty.
  template <class Visit>
  SHANGYOU_INLINE bool each_thrifty_play(Visit&& visit) const {
    Situation at = situation(hand);
    at.thrifty = true;
    return each_play(at, visit);
  }

  Word hash() const {
    return hash_step(hash_step(hash_step(turn() * 16 + seat, turns.top.cards), played), hand);
  }

  bool operator==(const View&) const = default;
};

}  // namespace shangyou::climbing
