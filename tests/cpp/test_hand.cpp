#include <doctest/doctest.h>

#include <algorithm>

#include "draws.hpp"
#include "shangyou/climbing/hand.hpp"

namespace shangyou::climbing {
namespace {

// The hand with cards(rank) of each rank.
template <class Cards>
Hand build(Cards cards) {
  Hand hand = 0;
  for (int rank = 0; rank < kRanks; ++rank) hand += only(rank) * cards(rank);
  return hand;
}

TEST_CASE("operations on hands agree with loops over the ranks") {
  Random random(testing::seed());
  for (int trial = 0; trial < 5'000; ++trial) {
    const int most = testing::one_of(random, {1, 4, 12, 15});
    const auto draw = [&](int) { return testing::between(random, 0, most); };
    const Hand hand = build(draw), other = build(draw);
    CAPTURE(hand);
    CAPTURE(other);

    int cards = 0, ranks = 0;
    bool covers = true;
    for (int rank = 0; rank < kRanks; ++rank) {
      covers &= count(hand, rank) >= count(other, rank);
      if (!count(hand, rank)) continue;
      if (!cards) REQUIRE(lowest_rank(hand) == rank);
      if (!(hand & above(rank) * 15)) REQUIRE(highest_rank(hand) == rank);
      REQUIRE(nth_rank(ranks_in(hand), ranks++) == only(rank));
      cards += count(hand, rank);
    }
    REQUIRE(size(hand) == cards);
    REQUIRE(contains(hand, other) == covers);
    REQUIRE(ranks_in(hand) == build([&](int rank) { return count(hand, rank) > 0; }));
    REQUIRE(without(hand, other) ==
            build([&](int rank) { return std::max(0, count(hand, rank) - count(other, rank)); }));

    for (int n = 1; n <= 15; ++n) {
      const Ranks held = build([&](int rank) { return count(hand, rank) >= n; });
      REQUIRE(at_least_wide(hand, n) == held);
      if (most <= 4 && n <= 4) REQUIRE(at_least(hand, n) == held);
      REQUIRE(run_starts(ranks_in(hand), n) == build([&](int low) {
                int end = low;
                while (end < kRanks && count(hand, end)) ++end;
                return end - low >= n;
              }));
    }
  }
}

TEST_CASE("runs and the ranks above a rank") {
  for (int low = 0; low < kRanks; ++low) {
    CHECK(above(low) == build([&](int rank) { return rank > low; }));
    for (int length = 1; low + length <= kRanks; ++length)
      CHECK(run(only(low), length) ==
            build([&](int rank) { return low <= rank && rank < low + length; }));
  }
}

}  // namespace
}  // namespace shangyou::climbing
