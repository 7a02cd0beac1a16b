#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "shangyou/core/errors.hpp"

// Integers in files, with the lowest byte first on every machine.

namespace shangyou {

template <std::integral T>
void put(std::string& bytes, T value) {
  for (std::size_t index = 0; index < sizeof(T); ++index)
    bytes.push_back(static_cast<char>(static_cast<std::uint64_t>(value) >> 8 * index));
}

// Takes one off the front. Throws Error if the bytes run out.
template <std::integral T>
T take_front(std::string_view& bytes) {
  if (bytes.size() < sizeof(T)) throw Error("damaged", "the file is cut short");
  std::uint64_t value = 0;
  for (std::size_t index = 0; index < sizeof(T); ++index)
    value |= std::uint64_t{static_cast<unsigned char>(bytes[index])} << 8 * index;
  bytes.remove_prefix(sizeof(T));
  return static_cast<T>(value);
}

}  // namespace shangyou
