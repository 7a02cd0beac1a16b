#pragma once

#include <bit>
#include <cstdint>

// Bit operations. This is the only header with compiler-specific code.

#if defined(__GNUC__)
#define SHANGYOU_INLINE [[gnu::always_inline]] inline
#elif defined(_MSC_VER)
#define SHANGYOU_INLINE __forceinline
#else
#define SHANGYOU_INLINE inline
#endif

namespace shangyou {

using Word = std::uint64_t;
using std::countr_zero;
using std::popcount;

constexpr Word bit(int index) { return Word{1} << index; }
constexpr Word lowest_bit(Word word) { return word & (0 - word); }
constexpr int highest_index(Word word) { return 63 - std::countl_zero(word); }

// Every bit at or below the highest set bit.
constexpr Word up_to_highest(Word word) { return word ? ~Word{0} >> std::countl_zero(word) : 0; }

// Folds a word into a hash whose high bits are the best mixed.
constexpr Word hash_step(Word hash, Word word) {
  return (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15;
}

}  // namespace shangyou
