#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <tuple>

#include "shangyou/climbing/chains.hpp"
#include "shangyou/search/memo.hpp"

namespace shangyou::climbing {

// The ranks of a hand by their number of cards. A bomb counts as a trio.
struct Groups {
  Ranks singles, pairs, trios;

  constexpr explicit Groups(Hand hand)
      : singles(at_least(hand, 1) - at_least(hand, 2)),
        pairs(at_least(hand, 2) - at_least(hand, 3)),
        trios(at_least(hand, 3)) {}
};

// The cards of the lowest bomb or the rocket, if the hand can play one.
constexpr Hand lowest_bomb(const Rules& rules, Hand hand) {
  const Hand bomb = lowest_bit(at_least(hand, 4)) * 4 * rules.allows(kBomb);
  return bomb ? bomb : kJokers * (has_both_jokers(hand) & rules.allows(kRocket));
}

// One good way to cut a hand of a pattern game: some straights and pair chains, and loose groups.
struct Decomposition {
  struct Chain {
    std::uint8_t width, length, rank;
  };

  Hand loose = 0;
  std::array<Chain, 4> chains{};
  std::uint8_t chain_count = 0;
  std::uint8_t plays = 0;  // about how many, if each trio takes a kicker
};

class Decompositions {
 public:
  // With very short chains a hand has more parts than a small memo holds, and the work on it would
  // grow exponentially. So one that `may_settle` takes the best that it has found by then. That is
  // still a true way to cut the hand, but it depends on what the memo held.
  Decompositions(const Rules& rules, std::size_t bytes, bool may_settle = false)
      : chains_(rules),
        memo_(bytes),
        most_cuts_(may_settle ? std::max(bytes / sizeof(Decomposition), kFewestCuts) : SIZE_MAX) {}

  SHANGYOU_INLINE Decomposition operator[](Hand hand) {
    // A hand with no chain is cheaper to decompose than to look up.
    if (!(chains_.starts(hand, 1) | chains_.starts(hand, 2))) return uncut(hand);
    return memo_.get(hand, [&] { return cut(hand); });
  }

 private:
  // Larger hands have too many cuts to try, and no deal gives one.
  static constexpr int kLargestCut = 22;
  static constexpr std::size_t kFewestCuts = 256;

  // Fewest plays, then fewest loose groups, then the highest loose cards.
  static auto cost(int plays, Hand loose) {
    return std::tuple(plays, popcount(at_least(loose, 1)), ~loose);
  }

  SHANGYOU_INLINE static Decomposition uncut(Hand hand) {
    const Ranks trios = at_least(hand, 3);
    const int carriers = popcount(trios & ~at_least(hand, 4));
    const int groups = popcount(at_least(hand, 1));
    return {.loose = hand,
            .plays = static_cast<std::uint8_t>(std::max(popcount(trios), groups - carriers))};
  }

  Decomposition cut(Hand hand) {
    Decomposition best = uncut(hand);
    if (!depth_) cuts_ = 0;
    if (size(hand) > kLargestCut || ++cuts_ > most_cuts_) return best;
    ++depth_;
    auto least = cost(best.plays, best.loose);
    Decomposition::Chain taken{};  // `best` is of the hand without it, until the end
    chains_.each(hand, [&](int width, int length, Ranks low) {
      if (width == 3) return false;
      const Decomposition rest = (*this)[hand - run(low, length) * width];
      const auto with_chain = cost(rest.plays + 1, rest.loose);
      if (with_chain < least && rest.chain_count < rest.chains.size()) {
        least = with_chain;
        best = rest;
        taken = {static_cast<std::uint8_t>(width), static_cast<std::uint8_t>(length),
                 static_cast<std::uint8_t>(lowest_rank(low))};
      }
      return true;
    });
    --depth_;
    if (taken.width) {
      best.chains[best.chain_count++] = taken;
      ++best.plays;
    }
    return best;
  }

  Chains chains_;
  Memo<Decomposition> memo_;
  std::size_t most_cuts_, cuts_ = 0;  // for the hand that was asked about
  int depth_ = 0;
};

}  // namespace shangyou::climbing
