#pragma once

#include "shangyou/climbing/engine.hpp"
#include "shangyou/sim/advice.hpp"

// Both need it to be the viewer's turn.

namespace shangyou::climbing {

Advice<Move> advise(const View& view, Objective objective, const AdviceRequest& request,
                    const Poll& poll = {});
Move search_move(const View& view, int effort, Word seed, const Poll& poll = {});

}  // namespace shangyou::climbing
