#include "shangyou/net/weights.hpp"

#include "shangyou/core/bytes.hpp"

namespace shangyou::net {
namespace {

constexpr std::string_view kMagic = "shangyou weights";
constexpr std::uint32_t kVersion = 2;

// FNV-1a. Each step can be undone, so a change to any one value always changes the hash.
struct Hash {
  std::uint64_t value = 0xCBF29CE484222325;

  void add(unsigned number) { value = (value ^ number) * 0x100000001B3; }
};

std::uint64_t checksum(std::string_view bytes) {
  Hash hash;
  for (const unsigned char byte : bytes) hash.add(byte);
  return hash.value;
}

// Of the features that a network of so many rows has, so that adding more changes no hash.
std::uint64_t hash_of_features(const Sample& sample, int rows) {
  Hash hash;
  for (const Row row : sample)
    if (row < rows) hash.add(row);
  return hash.value;
}

void write_network(std::string& bytes, const Network& network, const Sample& sample) {
  put_dimensions(bytes, network.dimensions());
  put(bytes, hash_of_features(sample, network.dimensions().rows));
  network.write(bytes);
}

Network read_network(std::string_view& bytes, std::uint32_t version, Dimensions wanted,
                     const Sample& sample) {
  const auto number = [&] { return take_front<std::int32_t>(bytes); };
  const Dimensions stored =
      version == 1 ? Dimensions{number(), number(), number(), 2} : take_dimensions(bytes);
  if (stored.width == kBlock || stored.width == kMostWidth) wanted.width = stored.width;
  if (!wanted.grew_from(stored) ||
      (version > 1 && take_front<std::uint64_t>(bytes) != hash_of_features(sample, stored.rows)))
    throw Error("other_features", "it was trained on other features than those of this release");
  Network network(wanted);
  network.read(bytes, stored);
  network.sort_units(sample);
  return network;
}

}  // namespace

void put_dimensions(std::string& bytes, const Dimensions& dimensions) {
  for (const int size : {dimensions.rows, dimensions.width, dimensions.heads, dimensions.outputs})
    put<std::int32_t>(bytes, size);
}

Dimensions take_dimensions(std::string_view& bytes) {
  const auto number = [&] { return take_front<std::int32_t>(bytes); };
  return {number(), number(), number(), number()};
}

std::string write_weights(const Purpose& purpose, const Networks& networks) {
  std::string bytes(kMagic);
  put(bytes, kVersion);
  put(bytes, static_cast<std::uint8_t>(purpose.name.size()));
  bytes += purpose.name;
  write_network(bytes, networks.actor, purpose.samples.actor);
  write_network(bytes, networks.critic, purpose.samples.critic);
  write_network(bytes, networks.belief, purpose.samples.belief);
  put(bytes, checksum(bytes));
  return bytes;
}

Networks read_weights(const Purpose& purpose, const std::string_view file) {
  if (!file.starts_with(kMagic)) throw Error("wrong_kind_of_file", "it is not a file of weights");
  std::string_view bytes = file.substr(kMagic.size());
  const auto version = take_front<std::uint32_t>(bytes);
  if (version < 1 || version > kVersion)
    throw Error("unknown_version", "it has version {}, and this release reads up to {readable}",
                version, kVersion);
  if (version > 1) {
    constexpr std::size_t kSize = sizeof(std::uint64_t);
    std::string_view last = bytes.substr(bytes.size() - std::min(kSize, bytes.size()));
    if (take_front<std::uint64_t>(last) != checksum(file.substr(0, file.size() - kSize)))
      throw Error("damaged", "its checksum is wrong, so it was cut short or changed");
    bytes.remove_suffix(kSize);
  }
  const std::size_t length = take_front<std::uint8_t>(bytes);
  if (bytes.substr(0, length) != purpose.name)
    throw Error("other_weights", "it was not trained for {game}", purpose.name);
  bytes.remove_prefix(purpose.name.size());

  const auto& [name, dimensions, first_rows, samples] = purpose;
  Networks networks{read_network(bytes, version, dimensions.actor, samples.actor),
                    read_network(bytes, version, dimensions.critic, samples.critic)};
  networks.belief = version > 1 ? read_network(bytes, version, dimensions.belief, samples.belief)
                                : read_weights(purpose, built_in_weights(name)).belief;
  if (!bytes.empty()) throw Error("damaged", "it goes on after its networks");
  return networks;
}

}  // namespace shangyou::net
