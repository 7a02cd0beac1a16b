#pragma once

#include <cstdint>

#include "shangyou/climbing/rules.hpp"

namespace shangyou::climbing {

using Seats = std::uint16_t;  // a bit for each seat

constexpr Seats seat_bit(int seat) { return static_cast<Seats>(1u << seat); }

// In a game of teams: this seat and its partners, among others that the table lacks.
constexpr Seats team_of(int seat) { return static_cast<Seats>(0x5555 << seat % 2); }

// The first of `seats` after `seat` in order of play, which may be `seat` itself.
constexpr std::uint8_t next_seat(Seats seats, int seat) {
  const std::uint32_t two_laps = seats * 0x10001u;
  return static_cast<std::uint8_t>((seat + 1 + countr_zero(two_laps >> (seat + 1))) & 15);
}

// Whose turn it is, and against what: the one turn machine of states, views and the solver.
template <class Move>
struct BasicTurns {
  Move top;  // the play to beat, or a pass when the seat to move leads
  std::uint8_t turn = 0;
  std::uint8_t by = 0;     // who made `top`; 0 at a lead
  Seats live = 0;          // seats with cards
  Seats locked = 0;        // seats that `pass_locks` skips
  Seats on_last_card = 0;  // kept only under `last_card`

  constexpr bool leading() const { return top.is_pass(); }
  constexpr std::uint8_t leader_if_all_pass(const Rules& rules) const {
    if (live & seat_bit(by)) [[likely]]
      return by;
    const Seats partners = rules.partner_leads ? live & team_of(by) : 0;
    return next_seat(partners ? partners : live, by);
  }

  // Must a single be the highest card of the mover's hand?
  constexpr bool single_must_be_highest() const {
    return on_last_card && on_last_card & seat_bit(next_seat(live, turn));
  }

  // The seats with cards that lie between the maker of `top` and the seat to move.
  constexpr Seats passed_since_top() const {
    Seats between = 0;
    for (int seat = next_seat(live, by); !leading() && seat != turn; seat = next_seat(live, seat))
      between |= seat_bit(seat);
    return between;
  }

  // What the mover holds once its play has left the hand. It comes before `play`.
  constexpr void note_hand(const Rules& rules, Hand left) {
    if (rules.last_card) [[unlikely]]
      note_cards_left(size(left));
  }
  constexpr void note_cards_left(int cards) { on_last_card |= (cards == 1) << turn; }

  constexpr void give_lead(std::uint8_t seat) {
    top = {};
    turn = seat;
    by = 0;
    locked = 0;
  }

  constexpr void pass(const Rules& rules) {
    if (rules.pass_locks) locked |= seat_bit(turn);
    move_on(rules);
  }

  constexpr void play(const Rules& rules, const Move& move, bool goes_out) {
    top = move;
    by = turn;
    if (goes_out) [[unlikely]] {
      live &= ~seat_bit(turn);
      if (!rules.must_beat) return give_lead(next_seat(live, turn));
    }
    move_on(rules);
  }

  bool operator==(const BasicTurns&) const = default;

 private:
  constexpr void move_on(const Rules& rules) {
    turn = next_seat((live & ~locked) | seat_bit(by), turn);
    if (turn == by) give_lead(leader_if_all_pass(rules));
  }
};
using Turns = BasicTurns<Move>;

}  // namespace shangyou::climbing
