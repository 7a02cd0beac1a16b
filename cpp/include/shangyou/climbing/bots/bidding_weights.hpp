#pragma once

#include <array>
#include <span>
#include <string_view>

#include "shangyou/climbing/hand.hpp"

// What bench/fit/bidding.py fits. A hand's *strength* is the payoff that its 17 cards can expect as
// the landlord's, in hundredths of the starting stake.

namespace shangyou::climbing::bidding {

extern const std::array<std::array<int, 5>, kRanks> kByCopies;
extern const int kBase, kRocketBonus, kEachPlay;  // the last for each of the hand's fewest plays

struct Thresholds {
  std::string_view bids;     // so far, each by its first letter
  std::array<int, 3> least;  // the strength for each bid that is open, from the lowest
};

extern const std::span<const Thresholds> kPointsThresholds, kGrabThresholds;

}  // namespace shangyou::climbing::bidding
