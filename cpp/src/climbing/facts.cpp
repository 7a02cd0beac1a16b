#include "shangyou/climbing/facts.hpp"

#include "shangyou/climbing/position.hpp"

namespace shangyou::climbing {

StateFacts facts_of(const State& state) {
  StateFacts facts;
  for (int seat = 0; seat < state.players(); ++seat) {
    for (Ranks left = ranks_in(state.hands[seat]); left; left &= left - 1)
      facts.push_back({StateFact::kHolds, seat, to_text(lowest_bit(left)),
                       count(state.hands[seat], lowest_rank(left))});
    if (state.turns.locked & seat_bit(seat)) facts.push_back({StateFact::kLocked, seat});
  }
  if (!state.turns.leading())
    facts.push_back({StateFact::kTable, state.turns.by, to_text(play_on_table(state))});
  for (int side = 0; side < std::ssize(state.plays); ++side)
    if (state.plays[side]) facts.push_back({StateFact::kPlays, side, "", state.plays[side]});
  if (state.bombs) facts.push_back({StateFact::kBombs, 0, "", state.bombs});
  return facts;
}

StateFacts answers_to(const State& state, const Move& move) {
  StateFacts facts;
  for (int seat = 0; seat < state.players() && !move.is_pass(); ++seat)
    if (seat != state.turn() && state.hands[seat] && can_beat(state.rules, state.hands[seat], move))
      facts.push_back({StateFact::kBeats, seat, to_text(move)});
  return facts;
}

std::string text_in(const State&, const Move& move) { return to_text(move); }

}  // namespace shangyou::climbing
