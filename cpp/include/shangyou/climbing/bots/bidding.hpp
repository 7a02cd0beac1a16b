#pragma once

#include "shangyou/climbing/hidden/opening_view.hpp"

// How the bots bid in Dou Dizhu's auction, and what they read from the bids of others.

namespace shangyou::climbing {

// For the seat to move, who has this hand.
Bid greedy_bid(const Auction& auction, Hand hand);
Bid expert_bid(const Rules& rules, const Auction& auction, Hand hand);

// One of several fair shuffles, each as likely as it makes the others' bids.
OpenAuction believed_auction(const OpeningView& view, Random& random);

}  // namespace shangyou::climbing
