#pragma once

#include "shangyou/core/parallel.hpp"
#include "shangyou/guandan/hidden/view.hpp"
#include "shangyou/guandan/position.hpp"

// The checked ways to a view, from what a person at the table can tell.

namespace shangyou::guandan {

struct ViewSpec {
  std::int64_t seat = 0;
  Cards hand{};  // after `moves`, or before them: its size tells which
  std::optional<std::vector<std::int64_t>> sizes{};  // before `moves`; by default a deal's
  Position table{};                                  // before `moves`, without hands
  std::vector<Laid> moves{};
  std::optional<Cards> unseen{};  // before `moves`, in place of the cards played
};

// Throws PositionError, or IllegalMoveError for one of the moves.
View make_view(const Rules& rules, ViewSpec spec);

// The view after any seat's move. Throws IllegalMoveError if no hand it may have allows the move.
View after_seen(View view, const Laid& laid);

// Throws PositionError if no deal fits the fact and the view.
View knowing(View view, const HandFact<Cards>& fact, const Poll& poll = {});

}  // namespace shangyou::guandan
