#pragma once

#include <array>

#include "shangyou/climbing/rules.hpp"

namespace shangyou::climbing {

// Which chains the rules allow, by the width of their body, whatever their kickers.
class Chains {
 public:
  explicit constexpr Chains(const Rules& rules)
      : chainable_(rules.chainable()),
        shortest_{
            0, rules.allows(kStraight) ? rules.min_straight : 0,
            rules.allows(kPairChain) ? rules.min_pair_chain : 0,
            rules.allows(kTrioChain) || rules.allows(kPlaneSingles) || rules.allows(kPlanePairs)
                ? 2
                : 0} {}

  // Where the shortest chains of this width start.
  constexpr Ranks starts(Hand hand, int width) const {
    return shortest_[width] ? run_starts(at_least(hand, width) & chainable_, shortest_[width]) : 0;
  }

  // The ranks that are in some chain.
  constexpr Ranks members(Hand hand) const {
    Ranks members = 0;
    for (int width = 1; width <= 3; ++width)
      for (Ranks ranks = starts(hand, width), left = shortest_[width]; ranks && left--; ranks <<= 4)
        members |= ranks;
    return members;
  }

  // Visits (width, length, low) for each chain; a visitor returns false to stop.
  template <class Visit>
  constexpr bool each(Hand hand, Visit visit) const {
    for (int width = 1; width <= 3; ++width) {
      int length = shortest_[width];
      for (Ranks all = starts(hand, width); all; all &= all >> 4, ++length)
        for (Ranks lows = all; lows; lows &= lows - 1)
          if (!visit(width, length, lowest_bit(lows))) return false;
    }
    return true;
  }

 private:
  Ranks chainable_;
  std::array<int, 4> shortest_;  // 0 where there are none
};

}  // namespace shangyou::climbing
