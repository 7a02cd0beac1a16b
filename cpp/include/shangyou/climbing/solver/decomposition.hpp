#pragma once

#include <algorithm>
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
// It is two words, so that the search for it keeps it in registers.
class Decomposition {
 public:
  struct Chain {
    int width, length, rank;
  };
  static constexpr int kMostChains = 4;

  Decomposition() = default;
  constexpr Decomposition(Hand loose, int plays) : loose_(loose), fields_(plays) {}

  constexpr Hand loose() const { return loose_; }
  constexpr int plays() const { return fields_ & 255; }  // about, if each trio takes a kicker
  constexpr int chain_count() const { return fields_ >> 8 & 255; }
  constexpr Chain chain(int index) const {
    const int bits = static_cast<int>(fields_ >> (16 + 12 * index) & 0xfff);
    return {.width = bits >> 8, .length = bits >> 4 & 15, .rank = bits & 15};
  }

  // There must be room for it.
  constexpr Decomposition with(Chain chain) const {
    const Word bits = chain.width << 8 | chain.length << 4 | chain.rank;
    Decomposition more = *this;
    more.fields_ += bits << (16 + 12 * chain_count()) | 1 << 8 | 1;
    return more;
  }

 private:
  Hand loose_ = 0;
  // Bits 0-7 are the plays and 8-15 count the chains. From 16 on, each has 12: rank, length, width.
  Word fields_ = 0;
};

class Decompositions {
 public:
  // With very short chains a hand has more parts than a small memo holds, and the work on it would
  // grow exponentially. So one that `may_settle` takes the best that it has found by then. That is
  // still a true way to cut the hand, but it depends on what the memo held.
  Decompositions(const Rules& rules, std::size_t bytes, bool may_settle = false)
      : chains_(rules),
        memo_(bytes),
        most_cuts_(may_settle ? std::max(memo_.capacity(), kFewestCuts) : SIZE_MAX) {}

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
    return {hand, std::max(popcount(trios), groups - carriers)};
  }

  Decomposition cut(Hand hand) {
    Decomposition best = uncut(hand);
    if (!depth_) cuts_ = 0;
    if (size(hand) > kLargestCut || ++cuts_ > most_cuts_) return best;
    ++depth_;
    auto least = cost(best.plays(), best.loose());
    chains_.each(hand, [&](int width, int length, Ranks low) {
      if (width == 3) return false;
      const Decomposition rest = (*this)[hand - run(low, length) * width];
      const auto with_chain = cost(rest.plays() + 1, rest.loose());
      if (with_chain < least && rest.chain_count() < Decomposition::kMostChains) {
        least = with_chain;
        best = rest.with({width, length, lowest_rank(low)});
      }
      return true;
    });
    --depth_;
    return best;
  }

  Chains chains_;
  Memo<Decomposition> memo_;
  std::size_t most_cuts_, cuts_ = 0;  // for the hand that was asked about
  int depth_ = 0;
};

}  // namespace shangyou::climbing
