#include "shangyou/guandan/facts.hpp"

#include "shangyou/guandan/notation.hpp"

namespace shangyou::guandan {

StateFacts facts_of(const State& state) {
  StateFacts facts;
  for (int seat = 0; seat < kPlayers; ++seat)
    for (Faces left = state.hands[seat].faces(); left; left &= left - 1)
      facts.push_back({StateFact::kHolds, seat, to_text(Cards::of(lowest_bit(left))),
                       state.hands[seat].copies(lowest_bit(left))});
  if (!state.turns.leading())
    facts.push_back(
        {StateFact::kTable, state.turns.by, to_text(with_name(state.turns.top, state.level, {}))});
  if (state.finished) facts.push_back({StateFact::kFirst, state.order[0]});
  return facts;
}

StateFacts answers_to(const State& state, const Move& move) {
  StateFacts facts;
  for (int seat = 0; seat < kPlayers && !move.is_pass(); ++seat)
    if (seat != state.turn() && Plays(state.hands[seat], state.level, move).any())
      facts.push_back({StateFact::kBeats, seat, to_text(move)});
  return facts;
}

std::string text_in(const State&, const Move& move) { return to_text(move); }

}  // namespace shangyou::guandan
