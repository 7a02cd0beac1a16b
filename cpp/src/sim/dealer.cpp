#include "shangyou/sim/dealer.hpp"

#include <algorithm>

#include "shangyou/climbing/deal.hpp"
#include "shangyou/climbing/position.hpp"
#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/position.hpp"

namespace shangyou {
namespace climbing {
namespace {

int measured(const Rules& rules, Hand hand) {
  return popcount(at_least(hand, 4)) * rules.allows(kBomb) +
         has_both_jokers(hand) * rules.allows(kRocket);
}

int measured(const State& state, const Bound& bound) {
  return measured(state.rules, state.hands[bound.seat]);
}

int most_dealt(const Rules& rules, int seat) {
  if (rules.plays_sets()) return (size(rules.deck()) - 1) / rules.players + 1;
  Random random(0);
  return size(deal(rules, random).hands[seat]);
}

// No deal gives the seat more.
int ceiling(const Rules& rules, const Bound& bound) {
  return std::min(measured(rules, rules.deck()), (most_dealt(rules, bound.seat) + 2) / 4);
}

void check_copies(const Rules& rules, std::span<const FixedCard> fixed) {
  Hand left = rules.deck();
  for (const FixedCard card : fixed) take(rules, left, only(card.face));
}

// A trade for a 3 can take a fixed card away.
bool keeps(State state, std::span<const FixedCard> fixed) {
  return std::ranges::all_of(fixed, [&](FixedCard card) {
    return count(std::exchange(state.hands[card.seat], state.hands[card.seat] - only(card.face)),
                 card.face);
  });
}

}  // namespace
}  // namespace climbing

namespace shengji {
namespace {

int measured(const State& state, const Bound& bound) {
  const Cards hand = state.hands[bound.seat];
  return bound.measure == Measure::kPoints ? state.order.points(hand)
                                           : (hand & state.order.trumps()).size();
}

int most_dealt(const Rules& rules, int) { return rules.hand_size(); }

// No deal gives the seat more.
int ceiling(const Rules& rules, const Bound& bound) {
  return bound.measure == Measure::kPoints ? 100 * rules.decks
                                           : std::min(18 * rules.decks, rules.hand_size());
}

Cards card_of(const Order& order, FixedCard card) {
  return Cards::of(order.from_deck(bit(card.face)));
}

void check_copies(const Rules& rules, std::span<const FixedCard> fixed) {
  Table table;
  table.rules = rules;
  Cards left = Cards::of(kAllFaces, rules.decks);
  for (const FixedCard card : fixed) take(table, left, card_of(table.order, card));
}

// The dealer can bury a fixed card.
bool keeps(const State& state, std::span<const FixedCard> fixed) {
  Cards wanted;
  for (const FixedCard card : fixed)
    if (card.seat == state.dealer) wanted += card_of(state.order, card);
  return state.hands[state.dealer].contains(wanted);
}

}  // namespace
}  // namespace shengji

namespace {

constexpr int kTrialDeals = 1'000'000, kTrialHits = 5, kPollEvery = 1024;

using climbing::ceiling, climbing::check_copies, climbing::keeps, climbing::measured,
    climbing::most_dealt;
using shengji::ceiling, shengji::check_copies, shengji::keeps, shengji::measured,
    shengji::most_dealt;

template <class Rules>
void refuse_impossible(const Rules& rules, const Constraints& constraints) {
  check_copies(rules, constraints.fixed);
  for (int seat = 0; seat < rules.players; ++seat)
    if (const auto cards = std::ranges::count(constraints.fixed, seat, &FixedCard::seat);
        cards > most_dealt(rules, seat))
      throw PositionError(concat("seat ", seat, " is dealt at most ", most_dealt(rules, seat),
                                 " cards, not ", cards));
  for (const Bound& bound : constraints.bounds) {
    const char* name = kMeasureNames[static_cast<int>(bound.measure)];
    if (bound.low < 0 || bound.high.value_or(bound.low) < bound.low)
      throw PositionError(concat(name, " of seat ", bound.seat, " needs 0 <= low <= high"));
    if (bound.low > ceiling(rules, bound))
      throw PositionError(concat("seat ", bound.seat, " cannot hold ", bound.low, ' ', name,
                                 ": no deal of this game gives it more than ",
                                 ceiling(rules, bound)));
  }
}

}  // namespace

template <class Rules, class State>
Dealer<Rules, State>::Dealer(const Rules& rules, Constraints constraints, const Poll& poll)
    : rules_(rules), constraints_(std::move(constraints)) {
  refuse_impossible(rules_, constraints_);
  Random random(0);
  for (int tries = 0, hits = 0; hits < kTrialHits; ++tries, hits += attempt(random).has_value()) {
    if (tries == kTrialDeals)
      throw PositionError(concat("these constraints are impossible or too rare: ", hits, " of ",
                                 tries, " trial deals met them, and ", kTrialHits,
                                 " are needed; fix some of the cards with holds"));
    if (poll && tries % kPollEvery == 0) poll();
  }
}

template <class Rules, class State>
std::optional<State> Dealer<Rules, State>::attempt(Random& random) const {
  const auto state = deal_fixed(rules_, constraints_.fixed, random);
  const auto met = [&](const Bound& bound) {
    const int held = measured(*state, bound);
    return bound.low <= held && held <= bound.high.value_or(held);
  };
  if (state && std::ranges::all_of(constraints_.bounds, met) && keeps(*state, constraints_.fixed))
    return state;
  return std::nullopt;
}

template <class Rules, class State>
State Dealer<Rules, State>::operator()(Random& random, const Poll& poll) const {
  for (unsigned tries = 1;; ++tries) {
    if (const auto state = attempt(random)) return *state;
    if (poll && tries % kPollEvery == 0) poll();
  }
}

template class Dealer<climbing::Rules, climbing::State>;
template class Dealer<shengji::Rules, shengji::State>;

}  // namespace shangyou
