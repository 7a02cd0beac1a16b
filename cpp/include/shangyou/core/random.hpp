#pragma once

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

  // The same for bounds that may not fit in 32 bits.
  constexpr Word below_wide(Word bound) {
    const Word mask = up_to_highest(bound - 1);
    for (;;)
      if (const Word drawn = next() & mask; drawn < bound) return drawn;
  }

  template <class T, std::size_t Extent>
  constexpr void shuffle(std::span<T, Extent> items) {
    for (auto left = static_cast<std::uint32_t>(items.size()); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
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
