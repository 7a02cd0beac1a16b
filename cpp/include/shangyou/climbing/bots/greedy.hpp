#pragma once

#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/sim/engine.hpp"

// The players by rules of thumb.

namespace shangyou::climbing {

// A quick, sensible move for the viewer, whose turn it must be.
Move greedy_move(const View& view);

// The move of a player who makes no plan. It leads its lowest rank and overlooks its chains. It
// beats whatever it can as highly as it can, though that split a group or overtake a partner.
Move beginner_move(const View& view);

Lapses lapses_of(const Rules& rules);

}  // namespace shangyou::climbing
