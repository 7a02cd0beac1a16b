#pragma once

#include <array>

#include "shangyou/climbing/rules.hpp"

namespace shangyou::climbing {

// Which chains the rules allow, by the width of their body, whatever their kickers.
class Chains {
 public:
  explicit constexpr Chains(const Rules& rules)
      : shortest_{0, rules.min_straight, rules.min_pair_chain, 2},
        chainable_{0, rules.allows(kStraight) ? rules.chainable() : 0,
                   rules.allows(kPairChain) ? rules.chainable() : 0,
                   rules.patterns & kChainsOfTrios ? rules.chainable() : 0} {}

  // Where the shortest chains of this width start.
  SHANGYOU_INLINE constexpr Ranks starts(Hand hand, int width) const {
    const Ranks ranks = at_least(hand, width) & chainable_[width];
    // A constant length is unrolled, and the usual ones are worth it.
    return shortest_[width] == kUsual[width] ? run_starts(ranks, kUsual[width])
                                             : run_starts(ranks, shortest_[width]);
  }

  // The ranks that are in some chain.
  constexpr Ranks members(Hand hand) const {
    return ranks_in(cover(hand, 1) | cover(hand, 2) | cover(hand, 3));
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
  // For each rank, the number of shortest chains of this width that it is in.
  SHANGYOU_INLINE constexpr Hand cover(Hand hand, int width) const {
    return starts(hand, width) * run(1, shortest_[width]);
  }

  static constexpr std::uint32_t kChainsOfTrios =
      bit(kTrioChain) | bit(kPlaneSingles) | bit(kPlanePairs) | bit(kPlaneTwos);
  static constexpr std::array<int, 4> kUsual = {0, 5, 3, 2};

  std::array<int, 4> shortest_;
  std::array<Ranks, 4> chainable_;  // none where the rules allow no such chain
};

}  // namespace shangyou::climbing
