#pragma once

#include "shangyou/infer/advice.hpp"
#include "shangyou/shengji/goal.hpp"
#include "shangyou/shengji/hidden/opening_view.hpp"

// All need it to be the viewer's turn.

namespace shangyou::shengji {

// For the points or the win.
Advice<Move, State> advise(const View& view, Objective objective, const AdviceRequest& request,
                           const Poll& poll = {});
// Points need a dealer.
Advice<Move, State> advise(const OpeningView& view, Objective objective,
                           const AdviceRequest& request, const Poll& poll = {});

// By the chance of winning. Nothing if the time runs out.
std::optional<Assessment<Move>> assess(const View& view, Move made, const AdviceRequest& request,
                                       const Poll& poll = {});
std::optional<Assessment<Move>> assess(const OpeningView& view, Move made,
                                       const AdviceRequest& request, const Poll& poll = {});

Move search_move(const View& view, const SearchLimits& limits, Word seed, const Poll& poll,
                 const net::Networks* networks = nullptr);

}  // namespace shangyou::shengji
