#include "shangyou/net/weights.hpp"

#include <cstdlib>

#include "shangyou/core/bytes.hpp"

namespace shangyou::net {
namespace {

constexpr std::string_view kMagic = "shangyou weights";
constexpr std::uint32_t kVersion = 1;
constexpr int kMostByte = 127;

// Visits the numbers of a head in the order of the file, each with its bound.
template <class H, class Visit>
void each_number(H& head, int width, Visit visit) {
  for (int input = 0; input < width; ++input)
    for (int unit = 0; unit < kHidden; ++unit)
      visit(head.hidden[input / 2][unit][input % 2], kMostWeight);
  for (auto& bias : head.hidden_bias) visit(bias, kMostBias);
  for (auto& weights : head.output)
    for (auto& weight : weights) visit(weight, kMostWeight);
  for (auto& bias : head.output_bias) visit(bias, kMostBias);
}

}  // namespace

Network::Network(Dimensions dimensions)
    : dimensions_(dimensions), first_(dimensions.rows * blocks()), heads_(dimensions.heads) {}

void Network::write(std::string& bytes) const {
  for (const int size : {dimensions_.rows, dimensions_.width, dimensions_.heads})
    put<std::int32_t>(bytes, size);
  for (const Block& block : first_) {
    const int largest =
        std::abs(std::ranges::max(block.lanes, {}, [](int weight) { return std::abs(weight); }));
    const int step = std::max(1, (largest + kMostByte - 1) / kMostByte);
    put(bytes, static_cast<std::uint8_t>(step));
    for (const int weight : block.lanes)
      put(bytes, static_cast<std::int8_t>((2 * weight + (weight < 0 ? -step : step)) / (2 * step)));
  }
  for (const Head& head : heads_)
    each_number(head, dimensions_.width, [&](auto number, int) { put(bytes, number); });
}

Network Network::read(std::string_view& bytes, int rows, int heads) {
  const Dimensions found{take_front<std::int32_t>(bytes), take_front<std::int32_t>(bytes),
                         take_front<std::int32_t>(bytes)};
  if (found.rows != rows || found.heads != heads || found.width <= 0 || found.width % kBlock ||
      found.width > kMostWidth)
    throw Error("damaged", "its network does not fit this game's features");
  Network network(found);
  for (Block& block : network.first_) {
    const int step = take_front<std::uint8_t>(bytes);
    for (auto& weight : block.lanes)
      weight = static_cast<std::int16_t>(step * take_front<std::int8_t>(bytes));
  }
  for (Head& head : network.heads_)
    each_number(head, found.width, [&]<class T>(T& number, int most) {
      number = take_front<T>(bytes);
      if (number < -most || number > most) throw Error("damaged", "a weight is out of range");
    });
  return network;
}

std::string write_weights(const Purpose& purpose, const Networks& networks) {
  std::string bytes(kMagic);
  put(bytes, kVersion);
  put(bytes, static_cast<std::uint8_t>(purpose.name.size()));
  bytes += purpose.name;
  networks.actor.write(bytes);
  networks.critic.write(bytes);
  return bytes;
}

Networks read_weights(const Purpose& purpose, std::string_view bytes) {
  if (!bytes.starts_with(kMagic)) throw Error("wrong_kind_of_file", "it is not a file of weights");
  bytes.remove_prefix(kMagic.size());
  if (const auto version = take_front<std::uint32_t>(bytes); version != kVersion)
    throw Error("unknown_version", "it has version {}, and this release reads version {readable}",
                version, kVersion);
  const std::size_t length = take_front<std::uint8_t>(bytes);
  if (bytes.substr(0, length) != purpose.name)
    throw Error("other_weights", "it was not trained for {game}", purpose.name);
  bytes.remove_prefix(purpose.name.size());
  Networks networks{Network::read(bytes, purpose.actor.rows, purpose.actor.heads),
                    Network::read(bytes, purpose.critic.rows, purpose.critic.heads)};
  if (!bytes.empty()) throw Error("damaged", "it goes on after its networks");
  return networks;
}

}  // namespace shangyou::net
