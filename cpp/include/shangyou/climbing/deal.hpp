#pragma once

#include "shangyou/climbing/state.hpp"
#include "shangyou/sim/constraints.hpp"

namespace shangyou::climbing {

inline constexpr int kPeasantCards = 17, kLandlordExtra = 3;

// The deal that a generator's stream gives never changes between releases.
State deal(const Rules& rules, Random& random);

// See ConstrainedDealing. A face is a rank.
struct Dealing {
  enum Measure { kBombs };
  static constexpr std::array kMeasures = {"bombs"};

  static void check_copies(const Rules& rules, std::span<const FixedCard> fixed);
  static int most_cards(const Rules& rules, int seat);
  static int most_of(const Rules& rules, const Bound& bound);
  static std::optional<State> deal(const Rules& rules, const Constraints& constraints,
                                   Random& random);
  static int measure(const State& state, const Bound& bound);
};

}  // namespace shangyou::climbing
