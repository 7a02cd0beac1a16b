#pragma once

#include <vector>

#include "shangyou/climbing/rules.hpp"
#include "shangyou/core/parallel.hpp"

namespace shangyou::climbing {

// A shortest list of leads that empties the hand, in an order in which they may be played.
std::vector<Move> fewest_plays(const Rules& rules, Hand hand, const Poll& poll = {});

}  // namespace shangyou::climbing
