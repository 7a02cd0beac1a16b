#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "shangyou/core/errors.hpp"
#include "shangyou/core/parallel.hpp"
#include "shangyou/core/random.hpp"

// What may be asked of a deal, and dealing until that is met.

namespace shangyou {

// A card that must be dealt to a seat. Each engine numbers its own faces.
struct FixedCard {
  int seat = 0, face = 0;

  bool operator==(const FixedCard&) const = default;
};

// A seat is dealt fewer than so many copies of a face, and has fewer when play begins.
struct LackedCard {
  int seat = 0, face = 0, copies = 1;

  bool operator==(const LackedCard&) const = default;
};

// How much of something a seat holds when play begins.
struct Bound {
  int measure = 0;  // an index into the engine's kMeasures
  int seat = 0;
  std::int64_t low = 0;
  std::optional<std::int64_t> high{};

  bool operator==(const Bound&) const = default;
};

struct Constraints {
  std::vector<FixedCard> fixed;
  std::vector<Bound> bounds;
  // In a game with trumps. The engine settles what is not given.
  int level = 0;
  std::optional<int> trump{}, dealer{};
  std::vector<LackedCard> lacks{};  // in the order of their seats

  bool operator==(const Constraints&) const = default;
};

// Swaps one copy of each fixed card into a place of its seat, which leaves the other cards fairly
// shuffled. `seat_at` takes a place in the pack, `face_of` a card. False if a seat has no room, or
// has what it should lack.
template <class SeatAt, class FaceOf>
bool fix_cards(std::span<std::uint8_t> pack, const Constraints& constraints, SeatAt seat_at,
               FaceOf face_of, Random& random) {
  std::array<bool, 256> settled{};
  const auto any_place = [&](auto fits) {
    std::array<int, 256> places;
    unsigned found = 0;
    for (int place = 0; place < std::ssize(pack); ++place)
      if (!settled[place] && fits(place)) places[found++] = place;
    return found ? places[random.below(found)] : -1;
  };
  for (const FixedCard card : constraints.fixed) {
    const int from = any_place([&](int place) { return face_of(pack[place]) == card.face; });
    const int to = any_place([&](int place) { return seat_at(place) == card.seat; });
    if (from < 0 || to < 0) return false;
    std::swap(pack[from], pack[to]);
    settled[to] = true;
  }
  if (constraints.lacks.empty()) return true;

  // One seat's barred cards are swapped away, since a void would take a thousand shuffles to come
  // by chance. The swaps treat all places and all cards alike, so every deal that is left is as
  // likely as another. That is not so for a second seat, whose lacks are only checked.
  const int cleared = constraints.lacks.front().seat;
  Word barred = 0;
  for (const LackedCard lack : constraints.lacks)
    if (lack.seat == cleared && lack.copies == 1) barred |= bit(lack.face);
  const auto is_barred = [&](int place) { return barred >> face_of(pack[place]) & 1; };
  for (int from = 0; from < std::ssize(pack); ++from) {
    if (seat_at(from) != cleared || !is_barred(from)) continue;
    const int to =
        any_place([&](int place) { return seat_at(place) != cleared && !is_barred(place); });
    if (to < 0) return false;
    std::swap(pack[from], pack[to]);
  }
  return std::ranges::all_of(constraints.lacks, [&](LackedCard lack) {
    for (int place = 0; place < std::ssize(pack); ++place)
      lack.copies -= face_of(pack[place]) == lack.face && seat_at(place) == lack.seat;
    return lack.copies > 0;
  });
}

// The rules' part in constrained deals.
template <class D, class Rules, class State>
concept ConstrainedDealing = requires(const Rules rules, const State state, const Bound bound,
                                      const Constraints constraints, Random random) {
  { D::kMeasures[0] } -> std::convertible_to<const char*>;
  // Throws PositionError if the decks lack the cards.
  D::check_copies(rules, constraints.fixed);
  // No deal gives a seat more cards, or more of a measure.
  { D::most_cards(rules, int{}) } -> std::same_as<int>;
  { D::most_of(rules, bound) } -> std::same_as<int>;
  // One shuffle. Nothing if it calls for a redeal, or the fixed cards do not stay in their seats.
  { D::deal(rules, constraints, random) } -> std::same_as<std::optional<State>>;
  { D::measure(state, bound) } -> std::same_as<int>;
};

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
    const auto is_lacked = [&](const LackedCard& lack) {
      std::array<std::int8_t, E::Studies::kFaces> held;
      E::Studies::count_faces(*state, lack.seat, held.data());
      return held[lack.face] < lack.copies;
    };
    return state && std::ranges::all_of(constraints_.bounds, met) &&
           std::ranges::all_of(constraints_.lacks, is_lacked);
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
    for (const LackedCard lack : constraints_.lacks)
      if (std::ranges::count(constraints_.fixed, FixedCard{lack.seat, lack.face}) >= lack.copies)
        throw PositionError("holds_what_it_lacks", "seat {seat} cannot both hold and lack a card",
                            lack.seat);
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
