#pragma once

#include "shangyou/climbing/goal.hpp"
#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/infer/advice.hpp"

// All need it to be the viewer's turn.

namespace shangyou::climbing {

Advice<Move, State> advise(const View& view, Objective objective, const AdviceRequest& request,
                           const Poll& poll = {});
// Nothing if the time runs out. With more than two sides, a move is judged by the viewer's place.
std::optional<Assessment<Move>> assess(const View& view, const Move& made,
                                       const AdviceRequest& request, const Poll& poll = {});
Move search_move(const View& view, const SearchLimits& limits, Word seed, const Poll& poll,
                 const net::Networks* networks = nullptr);

}  // namespace shangyou::climbing
