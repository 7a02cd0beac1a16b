#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "shangyou/net/features.hpp"

// A small network in integers, in the manner of NNUE:
//
//   sparse rows, summed -> clipped ReLU (width) -> leaky ReLU (32) -> outputs
//
// Every kernel does the same integer arithmetic, so all give the same outputs on any machine.

namespace shangyou::net {

inline constexpr int kBlock = 128;  // a width is a multiple of this
inline constexpr int kMostWidth = 256, kHidden = 32, kMostOutputs = 8;

// Fixed points, and the bounds that keep every sum within 32 bits.
inline constexpr int kActivationOne = 512, kWeightShift = 10, kWeightOne = 1 << kWeightShift;
inline constexpr int kOutputOne = kActivationOne * kWeightOne;
inline constexpr int kMostActivation = 4 * kActivationOne, kMostHidden = 16 * kActivationOne;
inline constexpr int kMostWeight = 2 * kWeightOne, kMostBias = 16 * kOutputOne;
inline constexpr int kLeakShift = 5;

struct Dimensions {
  int rows = 0, width = kBlock, heads = 1, outputs = 2;

  // A later release may add rows and outputs at the end, and nothing else.
  bool grew_from(const Dimensions& earlier) const {
    return 0 < earlier.rows && earlier.rows <= rows && earlier.width == width &&
           earlier.heads == heads && 0 < earlier.outputs && earlier.outputs <= outputs;
  }

  bool operator==(const Dimensions&) const = default;
};

struct alignas(64) Block {
  std::array<std::int16_t, kBlock> lanes;
};

using Accumulator = std::array<Block, kMostWidth / kBlock>;
using Outputs = std::array<std::int32_t, kMostOutputs>;  // those that a network lacks are 0

struct alignas(64) Head {
  // Inputs are interleaved in pairs, as a multiply-add instruction takes them.
  std::int16_t hidden[kMostWidth / 2][kHidden][2];
  std::int32_t hidden_bias[kHidden];
  std::int16_t output[kMostOutputs][kHidden];
  std::int32_t output_bias[kMostOutputs];
};

class Network {
 public:
  Network() = default;
  explicit Network(Dimensions dimensions);

  const Dimensions& dimensions() const { return dimensions_; }

  Accumulator accumulate(const Input& input) const;
  Accumulator changed(const Accumulator& shared, const Change& change) const;
  Outputs evaluate(const Accumulator& shared, int head, const Change& change) const;
  Outputs evaluate(const Input& input) const;
  // For each sketch, the dot product of the sum of its rows with the first layer's sums.
  void affinities(const Accumulator& shared, std::span<const Sketch> sketches, float* to) const;

  std::span<Block> row(int index) { return std::span(first_).subspan(index * blocks(), blocks()); }
  Head& head(int index) { return heads_[index]; }

  // Puts the units of each block in the order of their sums over some typical rows, which changes
  // no output. A kernel skips the pairs of units that are both idle, and now more pairs are.
  void sort_units(std::span<const Row> typical);

  // Appends the weights to a file, with each row rounded to bytes times one step.
  void write(std::string& bytes) const;
  // Takes the weights of a network of the `stored` dimensions off the front of `bytes`. The rows
  // and outputs that it lacks keep their weights of zero. Throws Error for damaged bytes.
  void read(std::string_view& bytes, const Dimensions& stored);

 private:
  int blocks() const { return dimensions_.width / kBlock; }
  Accumulator summed(const Accumulator& from, std::span<const Row> added,
                     std::span<const Row> removed) const;

  Dimensions dimensions_;
  std::vector<Block> first_;
  std::vector<Head> heads_;
};

// The kernels that this processor can run, fastest first: "avx512" and "avx2" or "neon", and
// "portable".
std::vector<std::string_view> kernel_names();
// For tests, since the fastest is the default. Throws Error for a name that is not listed.
void use_kernel(std::string_view name);

}  // namespace shangyou::net
