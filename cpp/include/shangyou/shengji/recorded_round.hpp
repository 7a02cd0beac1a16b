#pragma once

#include <span>
#include <vector>

#include "shangyou/shengji/state.hpp"

// The hands of a finished round, from a record that has only its moves.

namespace shangyou::shengji {

struct RecordedPlay {
  Cards cards;  // as they were tried, if it is a throw that failed
  bool revoke = false;
};

// The hands that these plays use up, from the first leader's on. Throws Error if the plays are not
// whole tricks, or do not show what a failed throw led.
std::vector<Cards> hands_used_by(const Rules& rules, const Order& order,
                                 std::span<const RecordedPlay> plays);

}  // namespace shangyou::shengji
