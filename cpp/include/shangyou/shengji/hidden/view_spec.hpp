#pragma once

#include "shangyou/core/parallel.hpp"
#include "shangyou/shengji/hidden/view.hpp"
#include "shangyou/shengji/position.hpp"

// The checked ways to a view, from what a person at the table can tell.

namespace shangyou::shengji {

struct SeenMove {
  Cards played;
  Cards tried{};  // the throw that failed, if `played` was forced
  bool revoke = false;
};

struct ViewSpec {
  std::int64_t seat = 0;
  Cards hand{};  // after `moves`; in a whole round, before them too: its size tells which
  std::optional<std::int64_t> buried{};  // by default the game's number
  Position table{};  // before `moves`, without hands; without `played`, a round's first trick
  std::vector<SeenMove> moves{};
  std::optional<Cards> unseen{};             // before `moves`, in place of the cards played
  std::optional<RoundHistory::Bids> bids{};  // passes may be left out
};

// Throws PositionError, or IllegalMoveError for one of the moves.
View make_view(const Rules& rules, ViewSpec spec, const Poll& poll = {});

// The view after any seat's move. Throws IllegalMoveError if no hand it may have allows the move.
View after_seen(const View& view, SeenMove move, const Poll& poll = {});

// Throws PositionError if no deal fits the fact and the view.
View knowing(View view, const HandFact<Cards>& fact, const Poll& poll = {});

}  // namespace shangyou::shengji
