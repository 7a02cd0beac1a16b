#pragma once

#include "shangyou/shengji/hidden/view.hpp"
#include "shangyou/sim/levels.hpp"

namespace shangyou::shengji {

// The move of a player who thinks only of the trick in hand. It leads its highest card, though that
// split a pair or waste a joker. It wins as highly as it can, even over its partner, and otherwise
// throws its lowest cards, whatever their points.
Move beginner_move(const View& view);

Lapses lapses_of(const Rules& rules);

}  // namespace shangyou::shengji
