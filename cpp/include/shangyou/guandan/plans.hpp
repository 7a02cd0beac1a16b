#pragma once

#include <array>
#include <span>

#include "shangyou/guandan/plays.hpp"

// A hand as a player arranges it: a few chains, and the rest in groups of one rank. The bots judge
// hands by this, and the solver orders its moves by it. No answer of the solver rests on it.

namespace shangyou::guandan {

// One arrangement of a hand.
struct Cut {
  static constexpr int kMostChains = 4;

  Counts loose = 0;  // by power: the cards outside the chains, with the wild ones that make bombs
  int wilds = 0;     // that are still free
  // By rule of thumb. A weak play costs about 12, and one that wins the lead costs less than 0.
  int cost = 0;
  int chain_count = 0;
  std::array<Reading, kMostChains> chain_room;
  Cards in_flushes;  // the natural cards

  std::span<const Reading> chains() const { return std::span(chain_room).first(chain_count); }
};

// The best few choices of chains for one hand. What a move leaves is cut by the same few, which
// costs far less than a search of its own.
class Plans {
 public:
  Plans() = default;
  Plans(Cards hand, int level);

  // Those that the thread has made lately are kept. The result is valid until the next call.
  static const Plans& of(Cards hand, int level);

  const Cut& best() const { return best_; }
  Cut after(const Move& move) const;

 private:
  static constexpr int kKept = 4;

  struct Chain {
    Counts naturals;
    Faces suited;  // the natural cards of a straight flush
    Reading reading;
    std::int8_t wilds, cost;
  };
  struct Plan {
    int cost = 0, size = 0;
    std::array<Chain, Cut::kMostChains> chains;
  };
  struct Rest;
  class Search;

  Cut cut(const Plan& plan, Rest rest, const Reading& played) const;

  Cards hand_;
  int level_ = 0, kept_ = 0;
  std::array<Plan, kKept> plans_;  // the best first
  Cut best_;
};

}  // namespace shangyou::guandan
