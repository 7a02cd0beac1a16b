#pragma once

#include "shangyou/guandan/hidden/view.hpp"
#include "shangyou/sim/engine.hpp"

// The players by rules of thumb. It must be the viewer's turn.

namespace shangyou::guandan {

// A quick, sensible move: the one that leaves the best arranged hand.
Move greedy_move(const View& view);

// The move of a player who makes no plan. It leads its lowest rank and overlooks its chains. It
// beats whatever it can as highly as it can, though that split a group or overtake a partner.
Move beginner_move(const View& view);

Lapses lapses_of(const Rules& rules);

}  // namespace shangyou::guandan
