#pragma once

#include <array>

#include "shangyou/guandan/state.hpp"

namespace shangyou::guandan {

// Plays are of eight kinds: the seven ordinary patterns, and all the bombs.
inline constexpr int kKinds = 8, kBombKind = kKinds - 1;

constexpr int kind_of(const Reading& play) {
  return play.tier() ? kBombKind : play.pattern - (play.pattern > kTrio);
}

// What a player remembers of a deal's history, beyond the public state.
struct Recall {
  struct Seat {
    Counts played = 0;
    // By kind: one more than the lowest height of an opponent's play that it let through, or 0.
    std::array<std::uint8_t, kKinds> passed_on{};
    Reading last_lead;
    std::uint8_t kinds_led = 0;  // a bit for each
    std::uint8_t bombs = 0, wilds = 0;
  };

  Recall() = default;
  // From here on, which is the whole history only if no card has been played.
  explicit Recall(const PublicState& start) : known(!start.played) {}

  bool known = false;  // a view may come with no history
  std::array<Seat, kPlayers> seats{};

  // Before the move is played. It does nothing unless `known`.
  void note(const PublicState& table, const Move& move) {
    if (!known) return;
    const Turns& turns = table.turns;
    Seat& seat = seats[turns.turn];
    if (move.is_pass()) {
      if (Rules::same_side(turns.turn, turns.by)) return;
      auto& lowest = seat.passed_on[kind_of(turns.top)];
      const int height = 1 + (turns.top.tier() ? turns.top.tier() : turns.top.height(table.level));
      if (!lowest || height < lowest) lowest = static_cast<std::uint8_t>(height);
      return;
    }
    seat.played += counts_of(move.cards);
    seat.bombs += move.tier() > 0;
    seat.wilds += move.cards.copies(wild_face(table.level));
    if (!turns.leading()) return;
    seat.last_lead = move;
    seat.kinds_led |= 1 << kind_of(move);
  }
};

// Every hand, and what the seats remember.
struct World : State {
  Recall recall{};
  bool spars = false;  // in training: the other side are plainer players
};

}  // namespace shangyou::guandan
