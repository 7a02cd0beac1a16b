#include "shangyou/climbing/bots/open_ending.hpp"

#include "shangyou/climbing/solver/prover.hpp"
#include "shangyou/search/solver.hpp"

namespace shangyou::climbing {
namespace {

// The one state that gives the view, if the hidden cards are all in one hand or all alike.
std::optional<State> only_state(const View& view) {
  const Hand shown = view.seat ? view.shown : 0, hidden = view.unseen() - shown;
  const bool alike = popcount(ranks_in(hidden)) == 1;
  State state;
  int placed = 0;
  for (int seat = 0; seat < view.players(); ++seat) {
    const int room = seat == view.seat ? 0 : view.sizes[seat] - (seat ? 0 : size(shown));
    if (room && !alike && room != size(hidden)) return std::nullopt;
    state.hands[seat] = alike ? ranks_in(hidden) * room : room ? hidden : 0;
    placed += room;
  }
  if (!alike && placed != size(hidden)) return std::nullopt;
  static_cast<PublicState&>(state) = view;
  state.hands[0] += shown;
  state.hands[view.seat] = view.hand;
  return state;
}

Objective objective_of(const Rules& rules) {
  if (rules.variant == Variant::kDouDizhu) return Objective::kPayoff;
  return rules.play_on ? Objective::kPlace : Objective::kWin;
}

}  // namespace

std::optional<OpenEnding> OpenEnding::of(const View& view) {
  int cards = 0;
  for (const int held : view.sizes) cards += held;
  const std::optional<State> state = cards <= kMostCards ? only_state(view) : std::nullopt;
  if (!state) return std::nullopt;
  const Goal goal = Goal::of(view.rules, view.seat, objective_of(view.rules));
  const OpenEnding ending(*state, goal);
  const bool gains = goal.objective == Objective::kPayoff
                         ? goal.value({ending.score_, ending.score_}).low > 0
                         : ending.score_ > goal.range(*state).low;
  return gains ? std::optional(ending) : std::nullopt;
}

// No limit is set, so what the thread's solver remembers changes only the time.
int OpenEnding::score_of(const State& state) const {
  constexpr std::size_t kBytes = 1 << 20;
  thread_local std::optional<Solver<Prover>> solver;
  thread_local Rules rules;
  if (!solver || rules != state.rules) solver.emplace(rules = state.rules, kBytes, 1);
  Budget unlimited;
  return solver->score(goal_, state, unlimited).low;
}

}  // namespace shangyou::climbing
