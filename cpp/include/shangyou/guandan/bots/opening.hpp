#pragma once

#include "shangyou/guandan/hidden/opening_view.hpp"
#include "shangyou/sim/policy.hpp"

// The bots in a tribute. All need it to be the viewer's turn.

namespace shangyou::guandan {

// Of the cards that the mover may give, the one that leaves the best arranged hand.
Move cheapest_card(const Tribute& tribute, Cards hand);

// Every built-in policy but the random one gives that card, and so does a function with no `open`.
Move opening_move(const Policy<State>& policy, const OpeningView& view, Random& random,
                  const PolicyContext& context);

// The expected payoff of the deal after each move, with experts at every seat from there.
Advice<Move, State> advise(const OpeningView& view, const AdviceRequest& request,
                           const Poll& poll = {});
// By the same measure. Nothing if the time runs out.
std::optional<Assessment<Move>> assess(const OpeningView& view, const Move& made,
                                       const AdviceRequest& request, const Poll& poll = {});

}  // namespace shangyou::guandan
