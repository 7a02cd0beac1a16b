#pragma once

#include <array>
#include <cstdint>

#include "shangyou/core/random.hpp"
#include "shangyou/shengji/cards.hpp"
#include "shangyou/shengji/rules.hpp"

// Counting and drawing sets of cards.

namespace shangyou::shengji {

namespace detail {
inline constexpr auto kBinomials = [] {
  std::array<std::array<std::uint64_t, kDeckSize + 1>, kDeckSize + 1> table{};
  for (int from = 0; from <= kDeckSize; ++from) {
    table[from][0] = 1;
    for (int taken = 1; taken <= from; ++taken)
      table[from][taken] = table[from - 1][taken - 1] + table[from - 1][taken];
  }
  return table;
}();

// For each byte, the places of its set bits.
inline constexpr auto kBitPlaces = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (unsigned byte = 0; byte < 256; ++byte)
    for (unsigned left = byte, index = 0; left; left &= left - 1)
      table[byte][index++] = static_cast<std::uint8_t>(countr_zero(left));
  return table;
}();
}  // namespace detail

constexpr std::uint64_t binomial(int from, int taken) { return detail::kBinomials[from][taken]; }

// The face with `index` faces below it, found without branches from running totals by byte.
SHANGYOU_INLINE Faces nth_face(Faces faces, unsigned index) {
  constexpr Word kOnes = 0x0101010101010101, kSigns = kOnes << 7;
  Word counts = faces - (faces >> 1 & kOnes * 0x55);
  counts = (counts & kOnes * 0x33) + (counts >> 2 & kOnes * 0x33);
  const Word totals = ((counts + (counts >> 4)) & kOnes * 0x0F) * kOnes;
  const int shift = 8 * popcount(((index * kOnes | kSigns) - totals) & kSigns);
  const Word before = totals << 8 >> shift & 0xFF;
  return bit(shift + detail::kBitPlaces[faces >> shift & 0xFF][index - before]);
}

SHANGYOU_INLINE Faces random_face(Faces faces, Random& random) {
  return nth_face(faces, random.below(popcount(faces)));
}

SHANGYOU_INLINE Faces random_faces(Faces faces, int count, Random& random) {
  Faces chosen = 0;
  while (count--) chosen |= random_face(faces & ~chosen, random);
  return chosen;
}

// The ways to take `size` cards from `pool` with at least so many pairs and triples, where a triple
// counts as a pair too. They fall into classes by their exact numbers of each.
struct Choices {
  Cards pool;
  int size = 0;
  int pairs = 0;
  int triples = 0;

  // Calls visit(faces taken three times, faces taken twice, ways) until it returns false.
  template <class Visit>
  SHANGYOU_INLINE void each_class(Visit&& visit) const {
    const int faces = popcount(pool.faces()), paired = popcount(pool.pairs()),
              tripled = popcount(pool.triples());
    for (int thrice = triples; thrice <= tripled && 3 * thrice <= size; ++thrice)
      for (int twice = pairs > thrice ? pairs - thrice : 0;
           thrice + twice <= paired && 3 * thrice + 2 * twice <= size; ++twice)
        if (!visit(thrice, twice,
                   binomial(tripled, thrice) * binomial(paired - thrice, twice) *
                       binomial(faces - thrice - twice, size - 3 * thrice - 2 * twice)))
          return;
  }

  std::uint64_t count() const {
    std::uint64_t total = 0;
    each_class([&](int, int, std::uint64_t ways) {
      total += ways;
      return true;
    });
    return total;
  }

  // `total` is count().
  Cards draw(std::uint64_t total, Random& random) const {
    std::uint64_t index =
        total >> 32 ? random.below_wide(total) : random.below(static_cast<std::uint32_t>(total));
    Cards drawn;
    each_class([&](int thrice, int twice, std::uint64_t ways) {
      if (index >= ways) {
        index -= ways;
        return true;
      }
      const Faces three = random_faces(pool.triples(), thrice, random);
      const Faces two = random_faces(pool.pairs() & ~three, twice, random);
      const Faces one =
          random_faces(pool.faces() & ~three & ~two, size - 3 * thrice - 2 * twice, random);
      drawn = {three | one, three | two};
      return false;
    });
    return drawn;
  }
};

}  // namespace shangyou::shengji
