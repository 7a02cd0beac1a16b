#pragma once

#include "shangyou/climbing/move.hpp"
#include "shangyou/sim/move_log.hpp"

// Logging what every climbing game has alike.

namespace shangyou::climbing {

// `row` has the move's size and rank, and the cards that it leaves.
template <class State>
void log_race_move(MoveLog& log, const State& before, const typename State::Move& move,
                   const State& after, LoggedMove row) {
  row.seat = static_cast<std::int8_t>(before.turn());
  row.pattern = static_cast<std::int8_t>(LoggedMove::kOwn + int{move.pattern});
  row.leads = before.turns.leading();
  row.forced = is_forced(before);
  log.add(row, to_text(move));
  if (after.turns.leading()) log.end_trick(move.is_pass() ? before.turns.by : before.turn());
}

template <class OpeningView>
void log_tribute(MoveLog& log, const OpeningView& view, const std::string& card, int held) {
  log.add({.phase = view.tribute->phase(),
           .seat = static_cast<std::int8_t>(view.seat),
           .pattern = view.tribute->is_paid() ? LoggedMove::kReturn : LoggedMove::kTribute,
           .rank = card.front(),
           .forced = view.moves().size() == 1,
           .size = 1,
           .cards_left = static_cast<std::int16_t>(held - 1)},
          card);
}

}  // namespace shangyou::climbing
