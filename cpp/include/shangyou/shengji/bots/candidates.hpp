#pragma once

#include <vector>

#include "shangyou/shengji/hidden/view.hpp"

namespace shangyou::shengji {

// Adds the moves that are worth the expert's while: some dozens, where millions may be legal. A
// dealer who is burying has single cards to choose from.
void list_candidates(const View& view, std::vector<Cards>& moves);

}  // namespace shangyou::shengji
