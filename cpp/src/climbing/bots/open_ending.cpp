#include "shangyou/climbing/bots/open_ending.hpp"

#include "shangyou/climbing/solver/prover.hpp"
#include "shangyou/infer/proven_move.hpp"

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
  if (rules.has_stake()) return Objective::kPayoff;
  return can_play_for(rules, Objective::kPlace) ? Objective::kPlace : Objective::kWin;
}

}  // namespace

std::optional<OpenEnding> OpenEnding::of(const View& view) {
  int cards = 0;
  for (const int held : view.sizes) cards += held;
  const Rules& rules = view.rules;
  if (rules.has_teams() && view.finished) return std::nullopt;  // the solver knows only the win
  const int most = !rules.has_plain_moves() || rules.has_teams() ? kMostCardsIfSpecial
                   : popcount(view.turns.live) == 2              ? kMostCardsForTwo
                                                                 : kMostCardsForMore;
  const std::optional<State> state = cards <= most ? only_state(view) : std::nullopt;
  if (!state) return std::nullopt;
  return OpenEnding(*state, Goal::of(view.rules, view.seat, objective_of(view.rules)));
}

std::optional<Move> OpenEnding::best_move(std::span<const Scored<Move>> liked) const {
  return best_proven_move<Prover>(state_, goal_, liked, [&](int score) {
    return goal_.objective == Objective::kPayoff ? goal_.value({score, score}).low > 0
                                                 : score > goal_.range(state_).low;
  });
}

}  // namespace shangyou::climbing
