#pragma once

#include "shangyou/shengji/hidden/view.hpp"
#include "shangyou/shengji/naming.hpp"

// A quick, sensible player. Each decision is for the seat whose turn it is, from what it knows.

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

}  // namespace shangyou::shengji
