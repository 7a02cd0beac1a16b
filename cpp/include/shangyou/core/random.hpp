#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "shangyou/core/bits.hpp"

namespace shangyou {

// SplitMix64, with a stream for each (seed, index). Deals depend on every detail here, and the
// standard distributions differ between platforms, so none of this may change.
class Random {
 public:
  constexpr explicit Random(Word seed, Word index = 0)
      : state_(scramble(scramble(seed + kStride) + index)) {}

  constexpr Word next() { return scramble(state_ += kStride); }

  // Exactly uniform on [0, bound), by Lemire's multiply-and-reject.
  constexpr std::uint32_t below(std::uint32_t bound) {
    for (;;) {
      const Word product = (next() >> 32) * bound;
      const auto fraction = static_cast<std::uint32_t>(product);
      if (fraction >= bound || fraction >= (0 - bound) % bound) [[likely]]
        return static_cast<std::uint32_t>(product >> 32);
    }
  }

  constexpr bool one_in(std::uint32_t times) { return !below(times); }

  // Uniform on [0, 1).
  constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  // As `below`, for bounds that may not fit in 32 bits.
  constexpr Word below_wide(Word bound) {
    const Word mask = up_to_highest(bound - 1);
    for (;;)
      if (const Word drawn = next() & mask; drawn < bound) return drawn;
  }

  // Fisher-Yates for at most 256 items. A word gives six indices, as the digits of one draw below
  // the product of their bounds. A rejected draw only reorders items that are still to be shuffled.
  template <class T, std::size_t Extent>
  constexpr void shuffle(std::span<T, Extent> items) {
    assert(items.size() <= 256);
    constexpr Word kOne = bit(56);
    for (Word left = items.size(); left > 1;) {
      const Word stop = left > 6 ? left - 6 : 1;
      Word fraction = next() % kOne, product = 1;
      for (Word bound = left; bound > stop; --bound) {
        fraction *= bound;
        product *= bound;
        std::swap(items[bound - 1], items[fraction / kOne]);
        fraction %= kOne;
      }
      if (fraction >= product || fraction >= kOne % product) [[likely]]
        left = stop;
    }
  }

 private:
  static constexpr Word kStride = 0x9E3779B97F4A7C15;

  static constexpr Word scramble(Word word) {
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
    word = (word ^ word >> 27) * 0x94D049BB133111EB;
    return word ^ word >> 31;
  }

  Word state_;
};

}  // namespace shangyou
