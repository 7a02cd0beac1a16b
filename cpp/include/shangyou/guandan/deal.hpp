#pragma once

#include "shangyou/core/deck.hpp"
#include "shangyou/guandan/state.hpp"
#include "shangyou/sim/deals.hpp"

namespace shangyou::guandan {

// Seat 0 leads. The deal that a generator's stream gives never changes between releases.
State deal(const Rules& rules, Random& random);
State deal_from(const Rules& rules, const Deck& deck);

inline Deck::Layout layout_of(const Rules&) { return {2, kPlayers, kHandSize, Suits::kNeeded}; }

// See ConstrainedDealing. A face is its index. A hand's bombs are its ranks with four natural cards
// or more, and the rocket.
struct Dealing {
  enum Measure { kBombs };
  static constexpr std::array kMeasures = {"bombs"};

  static void check_copies(const Rules& rules, std::span<const FixedCard> fixed);
  static int most_cards(const Rules&, int) { return kHandSize; }
  static int most_of(const Rules&, const Bound&) { return kHandSize / kShortestBomb; }
  static std::optional<State> deal(const Rules& rules, const Constraints& constraints,
                                   Random& random);
  static int measure(const State& state, const Bound& bound);
};

}  // namespace shangyou::guandan
