#pragma once

#include <cstdint>

#include "shangyou/climbing/rules.hpp"

namespace shangyou::climbing {

using Seats = std::uint16_t;  // a bit for each seat

constexpr Seats seat_bit(int seat) { return static_cast<Seats>(1u << seat); }

// The first of `seats` after `seat` in order of play, which may be `seat` itself.
constexpr std::uint8_t next_seat(Seats seats, int seat) {
  const std::uint32_t two_laps = seats * 0x10001u;
  return static_cast<std::uint8_t>((seat + 1 + countr_zero(two_laps >> (seat + 1))) & 15);
}

// Whose turn it is, and against what: the one turn machine of states, views and the solver.
struct Turns {
  Move top;  // the play to beat, or a pass when the seat to move leads
  std::uint8_t turn = 0;
  std::uint8_t by = 0;  // who made `top`; 0 at a lead
  Seats live = 0;       // seats with cards
  Seats locked = 0;     // seats that `pass_locks` skips

  constexpr bool leading() const { return top.is_pass(); }
  constexpr std::uint8_t leader_if_all_pass() const {
    return live & seat_bit(by) ? by : next_seat(live, by);
  }

  constexpr void give_lead(std::uint8_t seat) {
    top = {};
    turn = seat;
    by = 0;
    locked = 0;
  }

  constexpr void pass(const Rules& rules) {
    if (rules.pass_locks) locked |= seat_bit(turn);
    move_on();
  }

  constexpr void play(const Rules& rules, const Move& move, bool goes_out) {
    top = move;
    by = turn;
    if (goes_out) [[unlikely]] {
      live &= ~seat_bit(turn);
      if (!rules.must_beat) return give_lead(next_seat(live, turn));
    }
    move_on();
  }

  bool operator==(const Turns&) const = default;

 private:
  constexpr void move_on() {
    turn = next_seat((live & ~locked) | seat_bit(by), turn);
    if (turn == by) give_lead(leader_if_all_pass());
  }
};

}  // namespace shangyou::climbing
