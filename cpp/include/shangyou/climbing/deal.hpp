#pragma once

#include "shangyou/climbing/state.hpp"
#include "shangyou/core/deck.hpp"
#include "shangyou/sim/deals.hpp"

namespace shangyou::climbing {

// Does the shuffle decide which seats get one card fewer than `hand_size`?
constexpr bool hand_sizes_vary(const Rules& rules) {
  return rules.deal == DealRule::kWholeDeck && size(rules.deck()) % rules.players;
}

// The most cards that a deal gives the seat, a landlord's extra ones included.
int hand_size(const Rules& rules, int seat);

// The deal that a generator's stream gives never changes between releases.
State deal(const Rules& rules, Random& random);

Deck::Layout layout_of(const Rules& rules);

// A deal in which `winner` has seat 0's part. A deck that is given is not cut.
State deal_from(const Rules& rules, int winner, Random& random);
State deal_from(const Rules& rules, int winner, const Deck& deck);

// See ConstrainedDealing. A face is a rank.
struct Dealing {
  enum Measure { kBombs };
  static constexpr std::array kMeasures = {"bombs"};

  static void check_copies(const Rules& rules, std::span<const FixedCard> fixed);
  static int most_cards(const Rules& rules, int seat) { return hand_size(rules, seat); }
  static int most_of(const Rules& rules, const Bound& bound);
  static std::optional<State> deal(const Rules& rules, const Constraints& constraints,
                                   Random& random);
  static int measure(const State& state, const Bound& bound);
};

}  // namespace shangyou::climbing
