#pragma once

#include "shangyou/shengji/engine.hpp"
#include "shangyou/sim/advice.hpp"

// Both need it to be the viewer's turn.

namespace shangyou::shengji {

Advice<Move> advise(const View& view, const AdviceRequest& request, const Poll& poll = {});
Move search_move(const View& view, int effort, Word seed, const Poll& poll = {});

}  // namespace shangyou::shengji
