#pragma once

#include <optional>
#include <vector>

#include "shangyou/climbing/state.hpp"
#include "shangyou/core/fixed_cards.hpp"
#include "shangyou/core/parallel.hpp"
#include "shangyou/shengji/state.hpp"

// Deals under constraints.

namespace shangyou {

enum class Measure : std::uint8_t { kBombs, kTrumps, kPoints };

inline constexpr std::array<const char*, 3> kMeasureNames = {"bombs", "trumps", "points"};

// How much of something a seat holds when play begins.
struct Bound {
  Measure measure;
  int seat = 0;
  std::int64_t low = 0;
  std::optional<std::int64_t> high{};

  bool operator==(const Bound&) const = default;
};

struct Constraints {
  std::vector<FixedCard> fixed;
  std::vector<Bound> bounds;

  bool operator==(const Constraints&) const = default;
};

// One shuffle with the fixed cards in their seats. Nothing if the rules call for a redeal.
namespace climbing {
std::optional<State> deal_fixed(const Rules&, std::span<const FixedCard>, Random&);
}
namespace shengji {
std::optional<State> deal_fixed(const Rules&, std::span<const FixedCard>, Random&);
}

// Puts the fixed cards in their seats and shuffles the rest, until a deal meets every bound.
template <class Rules, class State>
class Dealer {
 public:
  // Throws PositionError if the constraints are impossible, or are met too seldom to wait for.
  Dealer(const Rules& rules, Constraints constraints, const Poll& poll = {});

  State operator()(Random& random, const Poll& poll = {}) const;

  const Rules& rules() const { return rules_; }
  const Constraints& constraints() const { return constraints_; }

  bool operator==(const Dealer&) const = default;

 private:
  std::optional<State> attempt(Random& random) const;

  Rules rules_;
  Constraints constraints_;
};

template <class E>
using Deals = Dealer<typename E::Rules, typename E::State>;

}  // namespace shangyou
