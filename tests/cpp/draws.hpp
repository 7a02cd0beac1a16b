#pragma once

#include <cstdint>
#include <cstdlib>
#include <initializer_list>
#include <string>

#include "shangyou/core/random.hpp"

namespace shangyou::testing {

inline std::uint64_t from_environment(const char* name, std::uint64_t fallback) {
  const char* text = std::getenv(name);
  return text ? std::stoull(text) : fallback;
}

inline std::uint64_t seed() { return from_environment("SHANGYOU_SEED", 1); }

// Both ends included.
inline int between(Random& random, int low, int high) { return low + random.below(high - low + 1); }

template <class T>
T one_of(Random& random, std::initializer_list<T> choices) {
  return choices.begin()[random.below(choices.size())];
}

}  // namespace shangyou::testing
