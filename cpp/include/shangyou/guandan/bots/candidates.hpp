#pragma once

#include <vector>

#include "shangyou/guandan/plans.hpp"

namespace shangyou::guandan {

// Adds the moves that a player would think of, none of them `named`: a few dozen of what may be
// thousands. Each spends as few wild cards as it can, and takes the suits that no straight flush
// wants. A play that goes out is the only one. `cut` is the hand's best.
void list_candidates(Cards hand, int level, const Reading& top, const Cut& cut,
                     std::vector<Move>& moves);

}  // namespace shangyou::guandan
