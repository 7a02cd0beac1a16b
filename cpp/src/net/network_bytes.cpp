// How a network's weights lie in memory and in a file; see weights.hpp.

#include <cstdlib>
#include <numeric>

#include "shangyou/core/bytes.hpp"
#include "shangyou/net/network.hpp"

namespace shangyou::net {
namespace {

constexpr int kMostByte = 127;

// Visits the numbers of a head in the order of the file, each with its bound.
template <class H, class Visit>
void each_number(H& head, const Dimensions& dimensions, Visit visit) {
  for (int input = 0; input < dimensions.width; ++input)
    for (int unit = 0; unit < kHidden; ++unit)
      visit(head.hidden[input / 2][unit][input % 2], kMostWeight);
  for (auto& bias : head.hidden_bias) visit(bias, kMostBias);
  for (int output = 0; output < dimensions.outputs; ++output)
    for (auto& weight : head.output[output]) visit(weight, kMostWeight);
  for (int output = 0; output < dimensions.outputs; ++output)
    visit(head.output_bias[output], kMostBias);
}

}  // namespace

Network::Network(Dimensions dimensions)
    : dimensions_(dimensions), first_(dimensions.rows * blocks()), heads_(dimensions.heads) {}

void Network::sort_units(std::span<const Row> typical) {
  for (int block = 0; block < blocks(); ++block) {
    std::array<std::int64_t, kBlock> sums{};
    std::array<int, kBlock> order;
    for (const Row index : typical)
      for (int lane = 0; lane < kBlock; ++lane) sums[lane] += row(index)[block].lanes[lane];
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int lane) { return sums[lane]; });

    for (int index = 0; index < dimensions_.rows; ++index) {
      auto& lanes = row(index)[block].lanes;
      const auto before = lanes;
      for (int lane = 0; lane < kBlock; ++lane) lanes[lane] = before[order[lane]];
    }
    for (Head& head : heads_) {
      const Head before = head;
      for (int lane = 0; lane < kBlock; ++lane) {
        const int to = block * kBlock + lane, from = block * kBlock + order[lane];
        for (int unit = 0; unit < kHidden; ++unit)
          head.hidden[to / 2][unit][to % 2] = before.hidden[from / 2][unit][from % 2];
      }
    }
  }
}

void Network::write(std::string& bytes) const {
  for (const Block& block : first_) {
    const int largest =
        std::abs(std::ranges::max(block.lanes, {}, [](int weight) { return std::abs(weight); }));
    const int step = std::max(1, (largest + kMostByte - 1) / kMostByte);
    put(bytes, static_cast<std::uint8_t>(step));
    for (const int weight : block.lanes)
      put(bytes, static_cast<std::int8_t>((2 * weight + (weight < 0 ? -step : step)) / (2 * step)));
  }
  for (const Head& head : heads_)
    each_number(head, dimensions_, [&](auto number, int) { put(bytes, number); });
}

void Network::read(std::string_view& bytes, const Dimensions& stored) {
  for (Block& block : std::span(first_).first(stored.rows * blocks())) {
    const int step = take_front<std::uint8_t>(bytes);
    for (auto& weight : block.lanes)
      weight = static_cast<std::int16_t>(step * take_front<std::int8_t>(bytes));
  }
  for (Head& head : heads_)
    each_number(head, stored, [&]<class T>(T& number, int most) {
      number = take_front<T>(bytes);
      if (number < -most || number > most) throw Error("damaged", "a weight is out of range");
    });
}

}  // namespace shangyou::net
