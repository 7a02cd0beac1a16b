#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shangyou/net/network.hpp"

// A weights file, with integers lowest byte first:
//
//   "shangyou weights", the version (u32), the name's length (u8), the name,
//   the actor, the critic, the belief, and the FNV-1a checksum of all before it (u64)
//
// Each network is its rows, width, heads and outputs (i32), the hash of its features (u64), each
// block of its first layer as a step (u8) and 128 multiples of it (i8), and then its heads.
//
// Version 1 has no belief, checksum or hashes, and does not state its outputs, which are two.

namespace shangyou::net {

// The *actor* sees one seat's view and scores its moves. The *critic* sees every hand and predicts
// the result, by which it teaches the actor. The *belief* says where the unseen cards lie.
template <class T>
struct ForEachNetwork {
  T actor{}, critic{}, belief{};
};

using Networks = ForEachNetwork<Network>;

// The rows that the features give in some fixed positions. Their hash tells whether a file was
// trained on the same features, since any change of meaning or numbering shows in them.
struct Sample : std::vector<Row> {
  void add(std::span<const Row> rows) { insert(end(), rows.begin(), rows.end()); }
};

// The games that one file of weights serves, and the features that its networks take.
struct Purpose {
  std::string_view name;
  ForEachNetwork<Dimensions> dimensions;
  ForEachNetwork<int> first_rows;  // in checkpoints of version 1, which do not state them
  ForEachNetwork<Sample> samples;
};

inline constexpr std::size_t kLargestWeightsFile = 16 << 20;

std::string write_weights(const Purpose& purpose, const Networks& networks);
// Throws Error for a file that is damaged, or is for another purpose. One of version 1 gets the
// built-in belief.
Networks read_weights(const Purpose& purpose, std::string_view bytes);

// The build compiles cpp/weights/NAME.net into the library. Each purpose has one of its own name.
std::string_view built_in_weights(std::string_view name);

// A network's rows, width, heads and outputs, as weights files and checkpoints state them.
void put_dimensions(std::string& bytes, const Dimensions& dimensions);
Dimensions take_dimensions(std::string_view& bytes);

}  // namespace shangyou::net
