#pragma once

#include <array>

#include "shangyou/climbing/state.hpp"

namespace shangyou::climbing {

// What a player remembers of a deal's history, beyond the public state.
struct Recall {
  struct Seat {
    Hand played = 0;
    // By cards less one: the ranks of the opponents' singles, pairs and trios that it let through.
    std::array<Ranks, 3> passed_on{};
    Move last_lead;
  };

  Recall() = default;
  // From here on, which is the whole history only if no card has been played.
  explicit Recall(const PublicState& start) : known(!start.played) {}

  bool known = false;  // a view may come with no history
  std::array<Seat, kMostPlayers> seats{};

  // Before the move is played. It does nothing unless `known`.
  void note(const PublicState& table, const Move& move) {
    if (!known) return;
    const Turns& turns = table.turns;
    Seat& seat = seats[turns.turn];
    seat.played += move.cards;
    if (turns.leading()) seat.last_lead = move;
    if (!move.is_pass() || table.rules.same_side(turns.turn, turns.by)) return;
    if (const int cards = size(turns.top.cards); cards <= 3 && !turns.top.doubles_stake())
      seat.passed_on[cards - 1] |= only(turns.top.rank);
  }
};

// Every hand, and what the seats remember.
struct World : State {
  Recall recall{};
  bool spars = false;  // in training: the other seats are plainer players
};

}  // namespace shangyou::climbing
