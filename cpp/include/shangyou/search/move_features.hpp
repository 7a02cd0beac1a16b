#pragma once

#include <algorithm>

#include "shangyou/core/bits.hpp"

// A fitted move order adds up a weight for each feature of a move. A feature crosses a few binned
// quantities, and every combination of their bins has its own weight.

namespace shangyou {

struct Bin {
  int value, count;  // larger values fall in the last bin
};

// Numbers the cases of the features stated to it, one after another, and visits those that hold.
template <class Visit>
struct FeatureCounter {
  Visit& visit;
  int cases = 0;

  template <class... Bins>
  SHANGYOU_INLINE void operator()(Bins... bins) {
    int index = 0, combinations = 1;
    const auto cross = [&](Bin bin) {
      index = index * bin.count + std::min(bin.value, bin.count - 1);
      combinations *= bin.count;
    };
    (cross(bins), ...);
    visit(cases + index);
    cases += combinations;
  }
};

}  // namespace shangyou
