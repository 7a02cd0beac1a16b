#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "shangyou/core/bits.hpp"

// Cards with their suits. Each engine that has them lays its faces out in its own way.

namespace shangyou {

// A set of faces, one bit each.
using Faces = Word;

// From 0 to 3 copies of each face: a hand, a move, the kitty.
struct Cards {
  Faces low = 0;   // the faces whose count is odd
  Faces high = 0;  // the faces whose count is 2 or 3

  static constexpr Cards of(Faces faces, int copies = 1) {
    return {copies & 1 ? faces : 0, copies & 2 ? faces : 0};
  }

  constexpr Faces faces() const { return low | high; }
  constexpr Faces pairs() const { return high; }  // triples included
  constexpr Faces triples() const { return low & high; }
  constexpr Faces at_least(int copies) const {
    return copies == 1 ? faces() : copies == 2 ? pairs() : triples();
  }
  constexpr int copies(Faces face) const { return ((low & face) != 0) + 2 * ((high & face) != 0); }
  constexpr int size() const { return popcount(low) + 2 * popcount(high); }
  constexpr explicit operator bool() const { return faces() != 0; }

  // The faces of which `other` has more copies.
  constexpr Faces short_of(Cards other) const {
    return (other.high & ~high) | (~(other.high ^ high) & other.low & ~low);
  }
  constexpr bool contains(Cards other) const { return !short_of(other); }

  // No count may leave the range 0 to 3.
  constexpr Cards operator+(Cards other) const {
    return {low ^ other.low, high ^ other.high ^ (low & other.low)};
  }
  constexpr Cards operator-(Cards other) const {
    return {low ^ other.low, high ^ other.high ^ (~low & other.low)};
  }
  constexpr Cards operator&(Faces mask) const { return {low & mask, high & mask}; }
  constexpr Cards& operator+=(Cards other) { return *this = *this + other; }
  constexpr Cards& operator-=(Cards other) { return *this = *this - other; }

  // Subtraction that stops at no copies.
  constexpr Cards without(Cards other) const { return (*this - other) & ~short_of(other); }
  // The greater count of each face.
  constexpr Cards united(Cards other) const { return without(other) + other; }

  constexpr Word hash(Word seed = 0) const { return hash_step(hash_step(seed, low), high); }

  bool operator==(const Cards&) const = default;
};

// The lesser count of each face.
constexpr Cards lesser(Cards one, Cards other) { return one - one.without(other); }

inline constexpr auto kBitsAsBytes = [] {
  std::array<Word, 256> table;
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    std::array<std::uint8_t, 8> bytes;
    for (int index = 0; index < 8; ++index) bytes[index] = bits >> index & 1;
    table[bits] = std::bit_cast<Word>(bytes);
  }
  return table;
}();

// A byte for each face of a deck that lies in the first 54 bits.
SHANGYOU_INLINE void write_copies(Cards deck, std::int8_t* row) {
  for (const int first : {0, 8, 16, 24, 32, 40, 46}) {  // the last two overlap
    const Word eight =
        kBitsAsBytes[deck.low >> first & 255] + 2 * kBitsAsBytes[deck.high >> first & 255];
    std::memcpy(row + first, &eight, sizeof eight);
  }
}

}  // namespace shangyou
