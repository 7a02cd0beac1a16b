#include "shangyou/net/learner.hpp"

#include <bit>
#include <cmath>

#include "shangyou/core/bytes.hpp"

namespace shangyou::net {
namespace {

// Eight floats. Left to find the vectors in a sum of rows, the compiler makes slow gathers.
#if defined(__GNUC__)
using Floats [[gnu::vector_size(32), gnu::aligned(4), gnu::may_alias]] = float;
#else
using Floats = float;
#endif

constexpr int kLanes = sizeof(Floats) / sizeof(float);
constexpr int kHiddenVectors = kHidden / kLanes;
constexpr float kLeak = 1.0f / (1 << kLeakShift);
constexpr float kCeiling = float{kMostActivation} / kActivationOne;
constexpr float kHiddenCeiling = float{kMostHidden} / kActivationOne;
constexpr float kLargestWeight = float{kMostWeight} / kWeightOne;

Floats* vectors(float* floats) { return reinterpret_cast<Floats*>(floats); }
const Floats* vectors(const float* floats) { return reinterpret_cast<const Floats*>(floats); }

#if defined(SHANGYOU_AVX2)
template <class Work>
SHANGYOU_FLATTEN SHANGYOU_AVX2 void run_with_avx2(Work work) {
  work();
}
#endif

template <class Work>
void run_vectorized(Work work) {
#if defined(SHANGYOU_AVX2)
  if (SHANGYOU_HAS_AVX2) return run_with_avx2(work);
#endif
  work();
}

int fixed_point(float value, int one) {
  return static_cast<int>(value * one + std::copysign(0.5f, value));
}

}  // namespace

// All parameters are in one array: the first layer's rows, then each head's hidden weights by
// input, its hidden biases, its output weights and its output biases.
struct Learner::Impl {
  static constexpr int kLine = 16;  // floats in a cache line

  struct alignas(64) Line {
    float floats[kLine];
  };
  struct Parameters : std::vector<Line> {
    using vector::vector;
    float* at(int index) { return data()->floats + index; }
  };

  // What `backward` needs of one option's forward pass.
  struct alignas(64) Pass {
    float sums[kMostWidth];
    float hidden[kHidden];
    std::uint16_t active[kMostWidth];  // the inputs whose sums are above zero
    int active_count;
  };

  Network& network;
  const int width, rows, outputs;
  const int hidden_bias = width * kHidden, output = hidden_bias + kHidden;
  const int output_bias = output + outputs * kHidden, head_size = output_bias + kLine;
  const int size = head_start(network.dimensions().heads);
  Parameters weights, gradient, mean, variance;
  std::vector<std::uint8_t> touched;  // by row, then by head
  std::array<Pass, kMostOptions> passes;
  std::array<Scores, kMostOptions> scores;

  explicit Impl(Network& taught)
      : network(taught),
        width(taught.dimensions().width),
        rows(taught.dimensions().rows),
        outputs(taught.dimensions().outputs),
        weights(size / kLine),
        gradient(size / kLine),
        mean(size / kLine),
        variance(size / kLine),
        touched(rows + taught.dimensions().heads) {}

  int head_start(int head) const { return rows * width + head * head_size; }

  // to = from + the added rows - the removed ones, in pieces that stay in registers.
  void sum_rows(const float* from, std::span<const Row> added, std::span<const Row> removed,
                float* to) {
    constexpr int kPiece = 8;
    for (int start = 0; start < width; start += kPiece * kLanes) {
      Floats sum[kPiece];
      for (int at = 0; at < kPiece; ++at) sum[at] = vectors(from + start)[at];
      for (const Row row : added)
        for (int at = 0; at < kPiece; ++at) sum[at] += vectors(weights.at(row * width + start))[at];
      for (const Row row : removed)
        for (int at = 0; at < kPiece; ++at) sum[at] -= vectors(weights.at(row * width + start))[at];
      for (int at = 0; at < kPiece; ++at) vectors(to + start)[at] = sum[at];
    }
  }

  Scores forward_head(const float* head, Pass& pass) const {
    int count = 0;
    for (int input = 0; input < width; ++input) {
      pass.active[count] = static_cast<std::uint16_t>(input);
      count += pass.sums[input] > 0;
    }
    pass.active_count = count;
    Floats hidden[kHiddenVectors];
    for (int at = 0; at < kHiddenVectors; ++at) hidden[at] = vectors(head + hidden_bias)[at];
    for (const int input : std::span(pass.active, count)) {
      const float activation = std::min(pass.sums[input], kCeiling);
      for (int at = 0; at < kHiddenVectors; ++at)
        hidden[at] += activation * vectors(head + input * kHidden)[at];
    }
    for (int at = 0; at < kHiddenVectors; ++at) vectors(pass.hidden)[at] = hidden[at];
    for (float& unit : pass.hidden)
      unit = std::clamp(std::max(unit, kLeak * unit), -kHiddenCeiling, kHiddenCeiling);
    Scores found{};
    for (int index = 0; index < outputs; ++index)
      found[index] = head[output_bias + index] + dot(pass.hidden, head + output + index * kHidden);
    return found;
  }

  static float dot(const float* first, const float* second) {
    Floats sum{};
    for (int at = 0; at < kHiddenVectors; ++at) sum += vectors(first)[at] * vectors(second)[at];
    float lanes[kLanes];
    *vectors(lanes) = sum;
    for (int half = kLanes / 2; half; half /= 2)
      for (int lane = 0; lane < half; ++lane) lanes[lane] += lanes[lane + half];
    return lanes[0];
  }

  // Adds to the head's gradient, and gives the derivatives by the first layer's sums.
  void backward_head(int start, const Pass& pass, const Scores& by_output, float* by_sum) {
    const float* head = weights.at(start);
    float* slope = gradient.at(start);
    alignas(32) float by_hidden[kHidden] = {};
    for (int index = 0; index < outputs; ++index) {
      slope[output_bias + index] += by_output[index];
      for (int at = 0; at < kHiddenVectors; ++at) {
        vectors(slope + output + index * kHidden)[at] +=
            by_output[index] * vectors(pass.hidden)[at];
        vectors(by_hidden)[at] += by_output[index] * vectors(head + output + index * kHidden)[at];
      }
    }
    for (int at = 0; at < kHiddenVectors; ++at) {
      Floats& units = vectors(by_hidden)[at];
      const Floats hidden = vectors(pass.hidden)[at];
      units = hidden > 0 ? units : kLeak * units;
      // Pushing a clipped unit would change nothing in play, so the push would never end.
      units = hidden * hidden < kHiddenCeiling * kHiddenCeiling ? units : Floats{};
      vectors(slope + hidden_bias)[at] += units;
    }
    std::fill_n(by_sum, width, 0.0f);
    for (const int input : std::span(pass.active, pass.active_count)) {
      const float activation = std::min(pass.sums[input], kCeiling);
      for (int at = 0; at < kHiddenVectors; ++at)
        vectors(slope + input * kHidden)[at] += activation * vectors(by_hidden)[at];
      by_sum[input] = activation < kCeiling ? dot(by_hidden, head + input * kHidden) : 0;
    }
  }

  void add_to_rows(std::span<const Row> listed, float factor, const float* by_sum) {
    constexpr int kPiece = 8;
    for (int start = 0; start < width; start += kPiece * kLanes) {
      Floats piece[kPiece];
      for (int at = 0; at < kPiece; ++at) piece[at] = factor * vectors(by_sum + start)[at];
      for (const Row row : listed) {
        Floats* slope = vectors(gradient.at(row * width + start));
        for (int at = 0; at < kPiece; ++at) slope[at] += piece[at];
      }
    }
    for (const Row row : listed) touched[row] = true;
  }

  void adam(int start, int count, float rate) {
    constexpr float kMeanDecay = 0.9f, kVarianceDecay = 0.995f;
    constexpr float kTiny = 1e-12f;    // keeps the averages of idle weights from becoming subnormal
    constexpr float kEpsilon = 1e-3f;  // gradients are sums over a batch, not means
    float* __restrict weight = weights.at(start);
    float* __restrict slope = gradient.at(start);
    float* __restrict first = mean.at(start);
    float* __restrict second = variance.at(start);
    for (int index = 0; index < count; ++index) {
      const float sample = slope[index] + kTiny;
      first[index] += (1 - kMeanDecay) * (sample - first[index]);
      second[index] += (1 - kVarianceDecay) * (sample * sample - second[index]);
      const float moved =
          weight[index] - rate * first[index] / (std::sqrt(second[index]) + kEpsilon);
      weight[index] = moved < -kLargestWeight  ? -kLargestWeight
                      : moved > kLargestWeight ? kLargestWeight
                                               : moved;
      slope[index] = 0;
    }
  }

  void round_row(int row) {
    const float* weight = weights.at(row * width);
    for (Block& block : network.row(row))
      for (auto& lane : block.lanes)
        lane = static_cast<std::int16_t>(fixed_point(*weight++, kActivationOne));
  }

  // Visits each parameter of a head: as a float, as an integer, and the integer that means 1.
  template <class Visit>
  void each_in_head(int index, Visit visit) {
    float* exact = weights.at(head_start(index));
    Head& head = network.head(index);
    for (int pair = 0; pair < width / 2; ++pair)
      for (int unit = 0; unit < kHidden; ++unit)
        for (int odd = 0; odd < 2; ++odd)
          visit(exact[(2 * pair + odd) * kHidden + unit], head.hidden[pair][unit][odd], kWeightOne);
    for (int unit = 0; unit < kHidden; ++unit)
      visit(exact[hidden_bias + unit], head.hidden_bias[unit], kOutputOne);
    for (int at = 0; at < outputs; ++at) {
      visit(exact[output_bias + at], head.output_bias[at], kOutputOne);
      for (int unit = 0; unit < kHidden; ++unit)
        visit(exact[output + at * kHidden + unit], head.output[at][unit], kWeightOne);
    }
  }

  void round_head(int index) {
    each_in_head(index, []<class T>(float exact, T& rounded, int one) {
      rounded = static_cast<T>(fixed_point(exact, one));
    });
  }

  void round_all() {
    for (int row = 0; row < rows; ++row) round_row(row);
    for (int head = 0; head < network.dimensions().heads; ++head) round_head(head);
  }
};

Learner::Learner(Network& network) : impl_(std::make_unique<Impl>(network)) {
  Impl& self = *impl_;
  float* weight = self.weights.at(0);
  for (int row = 0; row < self.rows; ++row)
    for (const Block& block : network.row(row))
      for (const float lane : block.lanes)
        *weight++ = std::clamp(lane / kActivationOne, -kLargestWeight, kLargestWeight);
  for (int index = 0; index < network.dimensions().heads; ++index)
    self.each_in_head(index, [](float& exact, auto rounded, float one) {
      exact = std::clamp(rounded / one, -kLargestWeight, kLargestWeight);
    });
  self.round_all();  // a file's rounding can take a weight just past the largest
}

Learner::~Learner() = default;

void Learner::scatter(Random& random) {
  Impl& self = *impl_;
  const auto fill = [&](int start, int count, float spread) {
    for (float& weight : std::span(self.weights.at(start), count))
      weight = spread * (static_cast<float>(random.below(1 << 16)) / (1 << 15) - 1);
  };
  const int first_head = self.head_start(0);
  std::fill_n(self.weights.at(0), self.size, 0.0f);
  fill(0, first_head, 0.05f);
  // Starting a little low leaves more activations at zero, which cost nothing.
  for (float& weight : std::span(self.weights.at(0), first_head)) weight -= 0.001f;
  fill(first_head, self.hidden_bias, std::sqrt(6.0f / self.width));
  fill(first_head + self.output, self.outputs * kHidden, 0.2f);
  // The heads start alike, so that they agree on what the shared first layer is for.
  for (int head = 1; head < self.network.dimensions().heads; ++head)
    std::copy_n(self.weights.at(first_head), self.head_size,
                self.weights.at(self.head_start(head)));
  self.round_all();
}

std::span<const Learner::Scores> Learner::forward(const Input& shared,
                                                  std::span<const Change> options) {
  run_vectorized([&, &self = *impl_] {
    alignas(64) float sums[kMostWidth] = {};
    self.sum_rows(sums, shared.rows(), {}, sums);
    for (std::size_t index = 0; index < options.size(); ++index) {
      Impl::Pass& pass = self.passes[index];
      self.sum_rows(sums, options[index].added.rows(), options[index].removed.rows(), pass.sums);
      self.scores[index] = self.forward_head(self.weights.at(self.head_start(shared.head)), pass);
    }
  });
  return std::span(impl_->scores).first(options.size());
}

void Learner::backward(const Input& shared, std::span<const Change> options,
                       std::span<const Scores> derivatives) {
  run_vectorized([&, &self = *impl_] {
    alignas(64) float by_sum[kMostWidth], total[kMostWidth] = {};
    for (std::size_t index = 0; index < options.size(); ++index) {
      self.backward_head(self.head_start(shared.head), self.passes[index], derivatives[index],
                         by_sum);
      self.add_to_rows(options[index].added.rows(), 1, by_sum);
      self.add_to_rows(options[index].removed.rows(), -1, by_sum);
      for (int at = 0; at < self.width / kLanes; ++at) vectors(total)[at] += vectors(by_sum)[at];
    }
    self.add_to_rows(shared.rows(), 1, total);
    self.touched[self.rows + shared.head] = true;
  });
}

void Learner::backward(const Accumulator& shared, const Sketch& sketch, float derivative) {
  run_vectorized([&, &self = *impl_] {
    alignas(64) float sums[kMostWidth];
    for (int block = 0; block < self.width / kBlock; ++block)
      std::ranges::copy(shared[block].lanes, sums + block * kBlock);
    self.add_to_rows(sketch, derivative / kActivationOne, sums);
  });
}

// Lazily: the rows and heads that a batch did not use stay as they are.
void Learner::step(float rate) {
  run_vectorized([rate, &self = *impl_] {
    for (int index = 0; index < std::ssize(self.touched); ++index) {
      if (!std::exchange(self.touched[index], false)) continue;
      if (const int head = index - self.rows; head >= 0) {
        self.adam(self.head_start(head), self.head_size, rate);
        self.round_head(head);
      } else {
        self.adam(index * self.width, self.width, rate);
        self.round_row(index);
      }
    }
  });
}

void Learner::save(std::string& bytes) const {
  for (auto* parameters : {&impl_->weights, &impl_->mean, &impl_->variance})
    for (const float number : std::span(parameters->at(0), impl_->size))
      put(bytes, std::bit_cast<std::uint32_t>(number));
}

void Learner::restore(std::string_view& bytes, const Dimensions& stored) {
  Impl& self = *impl_;
  if (!self.network.dimensions().grew_from(stored))
    throw Error("damaged", "its network is of another size");
  for (auto* parameters : {&self.weights, &self.mean, &self.variance}) {
    const auto read = [&](int start, int count) {
      for (float& number : std::span(parameters->at(start), count)) {
        number = std::bit_cast<float>(take_front<std::uint32_t>(bytes));
        const bool fits = parameters == &self.weights ? std::abs(number) <= kLargestWeight
                          : parameters == &self.mean  ? std::isfinite(number)
                                                      : number >= 0;
        if (!fits) throw Error("damaged", "a weight is out of range");
      }
    };
    std::fill_n(parameters->at(0), self.size, 0.0f);
    read(0, stored.rows * self.width);
    for (int head = 0; head < stored.heads; ++head) {
      read(self.head_start(head), self.output + stored.outputs * kHidden);
      read(self.head_start(head) + self.output_bias, Impl::kLine);
    }
  }
  self.round_all();
}

}  // namespace shangyou::net
