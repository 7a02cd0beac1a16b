#include "shangyou/climbing/engine.hpp"
#include "shangyou/climbing/hidden/opening_view.hpp"
#include "shangyou/climbing/race_log.hpp"

namespace shangyou::climbing {

Names Engine::logged_patterns() { return with_opening_patterns(kPatternNames); }

void Engine::log_play(MoveLog& log, const State& before, const Move& move, const State& after) {
  log_race_move(log, before, move, after,
                {.rank = move.is_pass() ? '\0' : kRisingRanks[move.top_rank()],
                 .size = static_cast<std::int16_t>(size(move.cards)),
                 .cards_left = static_cast<std::int16_t>(size(after.hands[before.turn()]))});
}

void log_opening(MoveLog& log, const OpeningView& view, const OpeningMove& move) {
  if (view.tribute) return log_tribute(log, view, to_text(std::get<Move>(move)), size(view.hand));
  const Bid bid = std::get<Bid>(move);
  log.add({.phase = Phase::kBidding,
           .seat = static_cast<std::int8_t>(view.seat),
           .pattern = static_cast<std::int8_t>(bid == Bid::kPass ? LoggedMove::kOwn + int{kPass}
                                                                 : int{LoggedMove::kBid}),
           .forced = view.moves().size() == 1,
           .cards_left = static_cast<std::int16_t>(size(view.hand))},
          to_text(bid));
}

}  // namespace shangyou::climbing
