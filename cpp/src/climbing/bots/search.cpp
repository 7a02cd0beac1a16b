#include "shangyou/climbing/bots/search.hpp"

#include "shangyou/sim/adviser.hpp"
#include "shangyou/sim/search_policy.hpp"

namespace shangyou::climbing {
namespace {

Question<Engine> question(const View& view, Objective objective) {
  return {view, [goal = Goal::of(view.rules, view.seat, objective)](const State&) { return goal; },
          view.rules.variant == Variant::kDouDizhu || popcount(view.turns.live) == 2};
}

}  // namespace

Advice<Move> advise(const View& view, Objective objective, const AdviceRequest& request,
                    const Poll& poll) {
  return Adviser<Engine>(question(view, objective), request, poll).advise();
}

Move search_move(const View& view, int effort, Word seed, const Poll& poll) {
  if (view.count_moves() == 1) return greedy_move(view);
  if (view.players() == 2) effort *= 2;  // a deal between two has fewer choices to pay for
  // Only Zheng Shang You pays for the later places.
  const bool places = view.finished || (view.rules.play_on && !view.rules.plays_sets());
  return search(question(view, places ? Objective::kPlace : Objective::kWin), effort, seed, poll);
}

}  // namespace shangyou::climbing
