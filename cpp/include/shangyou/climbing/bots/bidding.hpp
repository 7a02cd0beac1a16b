#pragma once

#include "shangyou/climbing/hidden/opening_view.hpp"
#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/sim/policy.hpp"

// The bots in Dou Dizhu's auction. All need it to be the viewer's turn.

namespace shangyou::climbing {

// The expert bids for the search policy, and for a function that has no `open`.
Bid opening_move(const Policy<State>& policy, const OpeningView& view, Random& random,
                 const PolicyContext& context);

// The expected payoff of each bid, with experts at every seat from there. A redeal is worth 0.
Advice<Bid> advise(const OpeningView& view, const AdviceRequest& request, const Poll& poll = {});
// By the same measure. Nothing if the time runs out.
std::optional<Assessment<Bid>> assess(const OpeningView& view, Bid made,
                                      const AdviceRequest& request, const Poll& poll = {});

}  // namespace shangyou::climbing
