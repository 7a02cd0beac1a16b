#pragma once

#include <algorithm>
#include <vector>

#include "shangyou/climbing/solver/shape.hpp"

namespace shangyou::climbing {

struct HandFacts {
  Hand hand = 0;
  int plays = 0;  // about how many empty the hand; used to order moves only
  Shape shape;
};

// The same few thousand hands recur throughout a search. Direct-mapped, and grown as it fills.
class HandCache {
 public:
  HandCache(const Rules& rules, std::size_t bytes)
      : rules_(rules), chains_(rules), most_(bytes / sizeof(HandFacts)), slots_(bit(64 - shift_)) {}

  const Chains& chains() const { return chains_; }

  // Valid until the next call.
  const HandFacts& operator[](Hand hand) {
    const HandFacts& facts = slot_of(hand);
    return facts.hand == hand ? facts : add(hand);
  }

 private:
  HandFacts& slot_of(Hand hand) { return slots_[hash_step(0, hand ^ hand >> 31) >> shift_]; }

  const HandFacts& add(Hand hand) {
    if (!hand) return empty_;
    const int plays = count_plays(hand);
    if (++misses_ > slots_.size() && 4 * slots_.size() <= most_) {
      shift_ -= 2;
      for (const HandFacts& facts : std::exchange(slots_, std::vector<HandFacts>(bit(64 - shift_))))
        if (facts.hand) slot_of(facts.hand) = facts;
    }
    return slot_of(hand) = {hand, plays, Shape(rules_, chains_, hand)};
  }

  int count_plays(Hand hand) {
    if (rules_.plays_sets()) return popcount(ranks_in(hand) & ~kJokers);
    const int trios = popcount(at_least(hand, 3));
    int best = std::max(trios, popcount(at_least(hand, 1)) - trios);
    if (size(hand) > 24) return best;
    chains_.each(hand, [&](int width, int length, Ranks low) {
      const int rest = (*this)[hand - run(low, length) * width].plays;
      best = std::min(best, 1 + std::max(0, rest - (width == 3) * length));
      return true;
    });
    return best;
  }

  Rules rules_;
  Chains chains_;
  std::size_t most_, misses_ = 0;
  int shift_ = 64 - 6;
  std::vector<HandFacts> slots_;
  HandFacts empty_;
};

}  // namespace shangyou::climbing
