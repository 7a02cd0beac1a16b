#pragma once

#include <algorithm>

#include "shangyou/core/bits.hpp"

// A fitted move order adds up a weight for each fact about a move. A fact is made of parts, each in
// one of a few cases, and every combination of those has its own weight.

namespace shangyou {

struct Part {
  int value, cases;  // larger values count as the last case
};

// Numbers the cases of the facts stated to it, one fact after another, and visits those that hold.
template <class Visit>
struct FactCounter {
  Visit& visit;
  int cases = 0;

  template <class... Parts>
  SHANGYOU_INLINE void operator()(Parts... parts) {
    int index = 0;
    ((index = index * parts.cases + std::min(parts.value, parts.cases - 1)), ...);
    visit(cases + index);
    cases += (parts.cases * ...);
  }
};

}  // namespace shangyou
