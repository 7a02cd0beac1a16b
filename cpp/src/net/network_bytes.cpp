// A network's weights as a file holds them; see weights.hpp.

#include <cstdlib>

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
