#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "shangyou/core/errors.hpp"
#include "shangyou/core/parallel.hpp"
#include "shangyou/sim/engine.hpp"

namespace shangyou {

// Constrained deals, by rejection sampling: the fixed cards go to their seats and the rest are
// shuffled, until a deal meets every bound.
template <class E>
class Deals {
 public:
  using Rules = typename E::Rules;
  using State = typename E::State;

  // Throws PositionError if the constraints are impossible, or are met too seldom to wait for.
  Deals(const Rules& rules, Constraints constraints, const Poll& poll = {})
      : rules_(rules), constraints_(std::move(constraints)) {
    refuse_impossible();
    refuse_rare(poll);
  }

  State operator()(Random& random, const Poll& poll = {}) const {
    return first_to_fit([&] { return Dealing::deal(rules_, constraints_, random); }, poll);
  }

  // The first state within the bounds that `deal` gives. It may also give nothing.
  template <class Deal>
  State first_to_fit(Deal deal, const Poll& poll, std::uint64_t most_tries = -1) const {
    for (std::uint64_t tries = 1; tries <= most_tries; ++tries) {
      if (const std::optional<State> state = deal(); fits(state)) return *state;
      if (poll && tries % kPollEvery == 0) poll();
    }
    throw PositionError("too_rare", "none of {tries} deals met the constraints", most_tries);
  }

  const Rules& rules() const { return rules_; }
  const Constraints& constraints() const { return constraints_; }

  bool operator==(const Deals&) const = default;

 private:
  using Dealing = typename E::Dealing;

  static constexpr int kTrialDeals = 1'000'000, kTrialHits = 5, kPollEvery = 1024;

  bool fits(const std::optional<State>& state) const {
    const auto met = [&](const Bound& bound) {
      const int held = Dealing::measure(*state, bound);
      return bound.low <= held && held <= bound.high.value_or(held);
    };
    return state && std::ranges::all_of(constraints_.bounds, met);
  }

  void refuse_impossible() const {
    Dealing::check_copies(rules_, constraints_.fixed);
    for (int seat = 0; seat < rules_.players; ++seat) {
      const auto cards = std::ranges::count(constraints_.fixed, seat, &FixedCard::seat);
      if (const int most = Dealing::most_cards(rules_, seat); cards > most)
        throw PositionError("cannot_be_dealt",
                            "seat {seat} is dealt at most {most} {measure}, not {value}", seat,
                            most, "cards", cards);
    }
    for (const Bound& bound : constraints_.bounds) {
      const char* name = Dealing::kMeasures[bound.measure];
      if (bound.low < 0 || bound.high.value_or(bound.low) < bound.low)
        throw PositionError("bad_argument", "{argument} of seat {} needs 0 <= low <= high", name,
                            bound.seat);
      if (const int most = Dealing::most_of(rules_, bound); bound.low > most)
        throw PositionError("cannot_be_dealt",
                            "seat {seat} cannot hold {value} {measure}: no deal of this game gives "
                            "it more than {most}",
                            bound.seat, bound.low, name, most);
    }
  }

  void refuse_rare(const Poll& poll) const {
    Random random(0);
    for (int tries = 0, hits = 0; hits < kTrialHits; ++tries) {
      if (tries == kTrialDeals)
        throw PositionError("too_rare",
                            "these constraints are impossible or too rare: {} of {tries} trial "
                            "deals met them, and {} are needed; fix some of the cards with holds",
                            hits, tries, kTrialHits);
      if (poll && tries % kPollEvery == 0) poll();
      hits += fits(Dealing::deal(rules_, constraints_, random));
    }
  }

  Rules rules_;
  Constraints constraints_;
};

}  // namespace shangyou
