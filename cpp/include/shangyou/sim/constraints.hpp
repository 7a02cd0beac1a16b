#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shangyou/core/random.hpp"

// What may be asked of a deal.

namespace shangyou {

// A card that must be dealt to a seat. Each engine numbers its own faces.
struct FixedCard {
  int seat = 0, face = 0;

  bool operator==(const FixedCard&) const = default;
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

  bool operator==(const Constraints&) const = default;
};

// Swaps one copy of each fixed card into a place of its seat, which leaves the other cards fairly
// shuffled. `seat_at` takes a place in the pack, `face_of` a card. False if a seat has no room.
template <class SeatAt, class FaceOf>
bool fix_cards(std::span<std::uint8_t> pack, std::span<const FixedCard> fixed, SeatAt seat_at,
               FaceOf face_of, Random& random) {
  std::array<bool, 256> settled{};
  const auto any_place = [&](auto fits) {
    std::array<int, 256> places;
    unsigned found = 0;
    for (int place = 0; place < std::ssize(pack); ++place)
      if (!settled[place] && fits(place)) places[found++] = place;
    return found ? places[random.below(found)] : -1;
  };
  for (const FixedCard card : fixed) {
    const int from = any_place([&](int place) { return face_of(pack[place]) == card.face; });
    const int to = any_place([&](int place) { return seat_at(place) == card.seat; });
    if (from < 0 || to < 0) return false;
    std::swap(pack[from], pack[to]);
    settled[to] = true;
  }
  return true;
}

}  // namespace shangyou
