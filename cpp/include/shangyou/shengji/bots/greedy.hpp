#pragma once

#include "shangyou/shengji/hidden/view.hpp"
#include "shangyou/shengji/naming.hpp"
#include "shangyou/sim/engine.hpp"

// The players by rules of thumb. Each decision is for the seat whose turn it is, from what it
// knows.

namespace shangyou::shengji {

Cards greedy_bid(const Auction& auction, Cards hand);
// The viewer's hand includes the kitty.
Cards greedy_burial(const View& view);
Move greedy_move(const View& view);
// The same by rules of thumb alone, with no look for a certain win.
Move heuristic_move(const View& view);
// Follows that keep points, give them or ignore them, and that win cheaply, richly or with the
// highest cards. Those that do not exist have no cards.
std::array<Cards, 6> plausible_follows(const View& view);

// The move of a player who thinks only of the trick in hand. It leads its highest card, though that
// split a pair or waste a joker. It wins as highly as it can, even over its partner, and otherwise
// throws its lowest cards, whatever their points.
Move beginner_move(const View& view);

Lapses lapses_of(const Rules& rules);

}  // namespace shangyou::shengji
