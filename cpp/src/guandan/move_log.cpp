#include "shangyou/climbing/race_log.hpp"
#include "shangyou/guandan/engine.hpp"
#include "shangyou/guandan/hidden/opening_view.hpp"
#include "shangyou/guandan/notation.hpp"

namespace shangyou::guandan {

Names Engine::logged_patterns() { return with_opening_patterns(kPatternNames); }

void Engine::log_play(MoveLog& log, const State& before, const Move& move, const State& after) {
  climbing::log_race_move(
      log, before, move, after,
      {.rank = move.is_pass() ? '\0' : kRankLetters[move.rank],
       .size = move.size,
       .cards_left = static_cast<std::int16_t>(after.hands[before.turn()].size())});
}

void log_opening(MoveLog& log, const OpeningView& view, const Move& move) {
  climbing::log_tribute(log, view, to_text(move), view.hand.size());
}

}  // namespace shangyou::guandan
