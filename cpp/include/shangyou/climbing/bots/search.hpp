#pragma once

#include "shangyou/climbing/goal.hpp"
#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/sim/advice.hpp"

// All need it to be the viewer's turn.

namespace shangyou::climbing {

Advice<Move> advise(const View& view, Objective objective, const AdviceRequest& request,
                    const Poll& poll = {});
// A row for a move that was made and for its likeliest rivals, by playouts. An estimate is the
// chance of winning; once a seat is out, it is the share of the others still in that the viewer
// will beat.
Advice<Move> assess(const View& view, const Move& made, const AdviceRequest& request,
                    const Poll& poll = {});
Move search_move(const View& view, const SearchLimits& limits, Word seed, const Poll& poll);

}  // namespace shangyou::climbing
