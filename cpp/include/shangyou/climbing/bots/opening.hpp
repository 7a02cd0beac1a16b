#pragma once

#include "shangyou/climbing/hidden/opening_view.hpp"
#include "shangyou/sim/policy.hpp"

// The bots in an auction or a tribute. All need it to be the viewer's turn.

namespace shangyou::climbing {

// For the viewer, whose turn it must be.
OpeningMove expert_choice(const OpeningView& view);

// The expert opens for the search policy, and for a function that has no `open`.
OpeningMove opening_move(const Policy<State>& policy, const OpeningView& view, Random& random,
                         const PolicyContext& context);

// The expected payoff of the deal after each move, with experts at every seat from there. A redeal
// is worth 0.
Advice<OpeningMove, State> advise(const OpeningView& view, const AdviceRequest& request,
                                  const Poll& poll = {});
// By the same measure. Nothing if the time runs out.
std::optional<Assessment<OpeningMove>> assess(const OpeningView& view, const OpeningMove& made,
                                              const AdviceRequest& request, const Poll& poll = {});

}  // namespace shangyou::climbing
