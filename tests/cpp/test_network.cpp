// This needs only core/ and net/, so that it is quick to build for another processor.

#include <doctest/doctest.h>

#include <cmath>
#include <tuple>

#include "draws.hpp"
#include "shangyou/core/errors.hpp"
#include "shangyou/net/learner.hpp"

namespace shangyou::testing {
namespace {

constexpr int kRows = 40, kHeads = 2;

void draw_rows(auto& list, int count, Random& random) {
  while (count--) list.add(random.below(kRows));
}

net::Sketch draw_sketch(Random& random) {
  net::Sketch sketch;
  for (net::Row& row : sketch) row = static_cast<net::Row>(random.below(kRows));
  return sketch;
}

// With weights up to their bounds, and sums that wrap round.
net::Network extreme_network(int width, Random& random) {
  using namespace net;
  Network network({kRows, width, kHeads, between(random, 1, kMostOutputs)});
  const int largest = one_of(random, {100, 1000, 32767});
  const bool saturated = random.one_in(4);
  const auto up_to = [&](int most) { return saturated ? most : between(random, -most, most); };
  for (int row = 0; row < kRows; ++row)
    for (Block& block : network.row(row))
      for (auto& lane : block.lanes) lane = static_cast<std::int16_t>(up_to(largest));
  for (int index = 0; index < kHeads; ++index) {
    Head& head = network.head(index);
    for (auto& pair : head.hidden)
      for (auto& unit : pair)
        for (auto& weight : unit) weight = static_cast<std::int16_t>(up_to(kMostWeight));
    for (auto& bias : head.hidden_bias) bias = up_to(kMostBias);
    for (auto& weights : head.output)
      for (auto& weight : weights) weight = static_cast<std::int16_t>(up_to(kMostWeight));
  }
  return network;
}

float affinity(const net::Network& network, const net::Accumulator& shared,
               const net::Sketch& sketch) {
  float found;
  network.affinities(shared, {&sketch, 1}, &found);
  return found;
}

}  // namespace

TEST_CASE("every kernel gives the portable one's outputs") {
  MESSAGE("kernels: ", join(net::kernel_names()));
  for (int round = 0; round < 200; ++round) {
    Random random(seed(), round);
    const net::Network network =
        extreme_network(one_of(random, {net::kBlock, net::kMostWidth}), random);
    net::Input input;
    net::Change change;
    input.head = random.below(kHeads);
    draw_rows(input, random.below(60), random);
    draw_rows(change.added, random.below(20), random);
    draw_rows(change.removed, random.below(20), random);
    const net::Sketch sketch = draw_sketch(random);
    const auto outputs = [&](std::string_view kernel) {
      net::use_kernel(kernel);
      const net::Accumulator shared = network.accumulate(input);
      return std::tuple(network.evaluate(input), network.evaluate(shared, input.head, change),
                        affinity(network, shared, sketch));
    };
    for (const std::string_view name : net::kernel_names())
      CHECK(outputs(name) == outputs("portable"));
  }
  net::use_kernel(net::kernel_names().front());
  CHECK_THROWS_AS(net::use_kernel("abacus"), Error);
}

TEST_CASE("sorting the units puts the idle ones first, and changes no output") {
  for (int round = 0; round < 50; ++round) {
    Random random(seed(), round);
    const net::Network network =
        extreme_network(one_of(random, {net::kBlock, net::kMostWidth}), random);
    net::Network sorted = network;
    const net::Row typical = random.below(kRows);
    sorted.sort_units({&typical, 1});
    for (const net::Block& block : sorted.row(typical)) CHECK(std::ranges::is_sorted(block.lanes));
    net::Input input;
    input.head = random.below(kHeads);
    draw_rows(input, random.below(60), random);
    CHECK(sorted.evaluate(input) == network.evaluate(input));
    const net::Sketch sketch = draw_sketch(random);
    CHECK(affinity(sorted, sorted.accumulate(input), sketch) ==
          affinity(network, network.accumulate(input), sketch));
  }
}

TEST_CASE("a learner fits what no linear model can, and its integers follow its floats") {
  Random random(seed());
  net::Network network({kRows, net::kBlock, 1});
  net::Learner learner(network);
  learner.scatter(random);
  const auto visit_cases = [&](auto visit) {
    for (int bits = 0; bits < 4; ++bits) {
      net::Input input;
      net::Change change;
      input.add(bits & 1);
      change.added.add(2 + (bits >> 1));
      change.removed.add(4);
      const float output = learner.forward(input, {&change, 1})[0][0];
      visit(input, change, output, static_cast<float>((bits ^ bits >> 1) & 1));
    }
  };
  for (int step = 0; step < 400; ++step) {
    visit_cases(
        [&](const net::Input& input, const net::Change& change, float output, float wanted) {
          const net::Learner::Scores derivatives{output - wanted, 0};
          learner.backward(input, {&change, 1}, {&derivatives, 1});
        });
    learner.step(1e-3f);
  }
  visit_cases([&](const net::Input& input, const net::Change& change, float output, float wanted) {
    const float rounded = network.evaluate(network.accumulate(input), 0, change)[0];
    CHECK(std::abs(output - wanted) < 0.05);
    CHECK(std::abs(rounded / net::kOutputOne - output) < 0.02);
  });
}

TEST_CASE("a sketch learns an affinity with each position, and no output changes") {
  Random random(seed());
  net::Network network({kRows, net::kBlock, 1});
  net::Learner learner(network);
  learner.scatter(random);
  const net::Network before = network;
  constexpr net::Sketch kSketch = {10, 11, 12, 13, 14, 15};
  constexpr std::array<float, 2> kWanted = {1, -2};
  std::array<net::Input, 2> inputs;
  for (int row = 0; row < 10; ++row) inputs[row % 2].add(row);
  const auto error = [&](int index) {
    return affinity(network, network.accumulate(inputs[index]), kSketch) - kWanted[index];
  };
  for (int step = 0; step < 400; ++step) {
    for (const int index : {0, 1})
      learner.backward(network.accumulate(inputs[index]), kSketch, error(index));
    learner.step(1e-3f);
  }
  for (const int index : {0, 1}) {
    CHECK(std::abs(error(index)) < 0.05);
    CHECK(network.evaluate(inputs[index]) == before.evaluate(inputs[index]));
  }
}

TEST_CASE("a learner's floats are clipped where its integers are") {
  Random random(seed());
  net::Network network({kRows, net::kBlock, 1});
  net::Learner learner(network);
  learner.scatter(random);
  net::Input input;
  input.add(0);
  net::Change none;
  const net::Learner::Scores always_higher{-1, 0};
  for (int step = 0; step < 400; ++step) {
    learner.forward(input, {&none, 1});
    learner.backward(input, {&none, 1}, {&always_higher, 1});
    learner.step(1e-2f);
  }
  const float output = learner.forward(input, {&none, 1})[0][0];
  CHECK(output > 100);
  CHECK(network.evaluate(input)[0] / double{net::kOutputOne} ==
        doctest::Approx(output).epsilon(0.01));
}

}  // namespace shangyou::testing
