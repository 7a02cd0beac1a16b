#pragma once

#include "shangyou/shengji/bots/recall.hpp"
#include "shangyou/shengji/hidden/view.hpp"

namespace shangyou::shengji {

// By seat and suit. The viewer's place has the kitty, unless it is the dealer.
using SuitLengths = std::array<std::array<float, kSuits>, kMostPlayers>;

// About how many cards of each suit the other seats hold.
SuitLengths expected_lengths(const View& view, const Recall& recall);

}  // namespace shangyou::shengji
