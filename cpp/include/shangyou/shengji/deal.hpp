#pragma once

#include <array>
#include <cstdint>

#include "shangyou/shengji/state.hpp"
#include "shangyou/sim/deals.hpp"

// What a generator's stream gives here never changes between releases.

namespace shangyou::shengji {

// Shuffled decks that need no redeal, in deck order.
struct Pack {
  std::array<std::uint8_t, 3 * kDeckSize> cards;  // as they are dealt, each as its bit
  Hands stacks;                                   // from the first seat to be dealt to
  Cards kitty;
  int drawn = 0;  // the seat that chooses first in a first round's draw

  Pack() = default;
  Pack(const Rules& rules, Random& random);
  // These cards, even if they call for a redeal.
  Pack(Rules rules, std::span<const std::uint8_t> in_order);
};

// The round once trump is named, with the kitty in the dealer's hand. `first` was dealt to first,
// and `shown` has the cards that each seat showed, in the layout of `order`.
State take_up_kitty(const Rules& rules, const Pack& pack, int first, const Order& order, int dealer,
                    const Hands& shown);

inline void bury(State& state, Cards cards) {
  state.hands[state.dealer] -= cards;
  state.kitty = cards;
}

// A first round. The first seat that may name trump does so with the first 2 it was dealt, and
// buries its lowest cards, plain before trumps.
State deal(const Rules& rules, Random& random);

// See ConstrainedDealing. A face is a bit of deck order.
struct Dealing {
  enum Measure { kTrumpCount, kPoints };
  static constexpr std::array kMeasures = {"trumps", "points"};

  static void check_copies(const Rules& rules, std::span<const FixedCard> fixed);
  static int most_cards(const Rules& rules, int seat);
  static int most_of(const Rules& rules, const Bound& bound);
  // One shuffle with the fixed cards in their seats, unless it calls for a redeal.
  static std::optional<Pack> pack(const Rules& rules, const Constraints& constraints,
                                  Random& random);
  // By the rule of `deal`, for any level and where trump or the dealer is not given. With a trump
  // given, no card is shown and seat 0 is the usual dealer.
  static std::optional<State> deal(const Rules& rules, const Constraints& constraints,
                                   Random& random);
  static int measure(const State& state, const Bound& bound);
};

}  // namespace shangyou::shengji
