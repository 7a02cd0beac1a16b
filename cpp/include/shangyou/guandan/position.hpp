#pragma once

#include <optional>
#include <vector>

#include "shangyou/climbing/seating.hpp"
#include "shangyou/guandan/notation.hpp"
#include "shangyou/guandan/state.hpp"

// The checked ways in: from loose facts to states and moves.

namespace shangyou::guandan {

struct Position {
  std::vector<Cards> hands{};
  int level = 0;
  climbing::Seating seating{};
  Laid to_beat{};
  std::optional<Cards> played{};  // not counting `to_beat`
};

// Throws PositionError.
State make_state(const Rules& rules, const Position& position);

// The shortest description from which `make_state` rebuilds the state.
Position describe(const State& state);

// The play on the table, which is `named` if a lead of its cards would be read otherwise.
inline Move play_on_table(const PublicState& table) {
  return with_name(table.turns.top, table.level, {});
}

// A move outside any deal, which its cards must make at some level. Throws IllegalMoveError.
Move move_of_reading(const Laid& laid);

// The move that the seat to move makes, which holds `hand`.
std::optional<Move> find_move(const PublicState& table, Cards hand, const Laid& laid);
// The same, but throws an IllegalMoveError that says which rule is broken.
Move read_move(const PublicState& table, Cards hand, const Laid& laid);

}  // namespace shangyou::guandan
