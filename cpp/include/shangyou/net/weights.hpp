#pragma once

#include <string>
#include <string_view>

#include "shangyou/net/network.hpp"

// A weights file, with integers lowest byte first:
//
//   "shangyou weights", the version (u32), the name's length (u8), the name, the actor, the critic
//
// Each network is its rows, width and heads (i32), each block of its first layer as a step (u8) and
// 128 multiples of it (i8), and then its heads.

namespace shangyou::net {

// The *actor* sees one seat's view and scores its moves. The *critic* sees every hand and predicts
// the result, by which it teaches the actor.
struct Networks {
  Network actor, critic;
};

// The games that one pair of networks serves, and the features that it takes.
struct Purpose {
  std::string_view name;
  Dimensions actor, critic;
};

inline constexpr std::size_t kLargestWeightsFile = 16 << 20;

std::string write_weights(const Purpose& purpose, const Networks& networks);
// Throws Error for a file that is damaged, or is for another purpose.
Networks read_weights(const Purpose& purpose, std::string_view bytes);

// The file that ships for a purpose. The build compiles cpp/weights/NAME.net into the library.
std::string built_in_weights(std::string_view name);

}  // namespace shangyou::net
