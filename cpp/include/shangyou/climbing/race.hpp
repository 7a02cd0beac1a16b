#pragma once

#include <array>
#include <cstdint>

#include "shangyou/climbing/turns.hpp"

namespace shangyou::climbing {

// The race to go out, which every climbing game runs alike: the turns, and who has finished.
template <class Move>
struct Race {
  BasicTurns<Move> turns;
  std::array<std::uint8_t, kMostPlayers> order{};  // the first `finished` seats out
  std::uint8_t finished = 0;

  int turn() const { return turns.turn; }
  bool is_over() const { return !turns.live; }

  // From 1, or 0 for a seat that has no place.
  int place(int seat) const {
    for (int index = 0; index < finished; ++index)
      if (order[index] == seat) return index + 1;
    return 0;
  }

  // The mover makes a play, and not a pass.
  SHANGYOU_INLINE void lay(const Rules& rules, const Move& play, bool goes_out) {
    const std::uint8_t seat = turns.turn;
    turns.play(rules, play, goes_out);
    if (goes_out) [[unlikely]] {
      order[finished++] = seat;
      end_if_decided(rules);
    }
  }

  bool has_one_side_left(const Rules& rules) const {
    if (!rules.has_teams()) return popcount(turns.live) <= 1;
    return !(turns.live & team_of(0)) || !(turns.live & team_of(1));
  }

  void end_if_decided(const Rules& rules) {
    if (rules.play_on ? !has_one_side_left(rules) : !finished) return;
    for (unsigned left = rules.play_on ? turns.live : 0; left; left &= left - 1)
      order[finished++] = static_cast<std::uint8_t>(countr_zero(left));
    turns = {};
  }

  // Once a game of teams is over: one, and where places count, one more for each loser behind all
  // of the winners.
  int teams_stake(const Rules& rules) const {
    int stake = 1;
    if (rules.pays_for_places())
      for (int index = finished - 1; !rules.same_side(order[index], order[0]); --index) ++stake;
    return stake;
  }

  bool operator==(const Race&) const = default;
};

}  // namespace shangyou::climbing
