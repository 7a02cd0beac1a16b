#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "shangyou/core/parallel.hpp"
#include "shangyou/core/random.hpp"
#include "shangyou/net/weights.hpp"

namespace shangyou {

template <class World>
struct Weighted {
  World world;
  double weight = 1;
};

// The states that a seat cannot tell apart, each with its chance. Any thread may draw from it.
template <class State>
class Worlds {
 public:
  virtual ~Worlds() = default;

  virtual State draw(Random& random, const Poll& poll) const = 0;
  // Every world, with weights that sum to 1; or none if there are more than `most`.
  virtual std::vector<Weighted<State>> list(std::uint64_t most, const Poll& poll) const = 0;
};

template <class State, class Sampler>
std::vector<Weighted<State>> list_worlds(const Sampler& sampler, std::uint64_t most,
                                         const Poll& poll) {
  std::vector<Weighted<State>> worlds;
  sampler.each_world(
      most, [&](const State& state, double chance) { worlds.push_back({state, chance}); }, poll);
  return worlds;
}

// The same worlds, with weights that sum to 1 and are in proportion to weigh(world).
template <class State, class Weigh>
std::vector<Weighted<State>> reweighted(std::vector<Weighted<State>> worlds, const Poll& poll,
                                        Weigh weigh) {
  double total = 0;
  for (Weighted<State>& world : worlds) {
    if (poll) poll();
    total += world.weight = weigh(world);
  }
  for (Weighted<State>& world : worlds) world.weight /= total;
  return worlds;
}

// Each as likely as a fair shuffle of the unseen cards makes it.
template <class State, class Sampler>
class FairWorlds final : public Worlds<State> {
 public:
  explicit FairWorlds(const typename State::View& view) : sampler_(view) {}

  State draw(Random& random, const Poll& poll) const override {
    return sampler_.draw(random, poll);
  }
  std::vector<Weighted<State>> list(std::uint64_t most, const Poll& poll) const override {
    return list_worlds<State>(sampler_, most, poll);
  }

 private:
  Sampler sampler_;
};

// By the belief of some networks, which must outlive them, or by fair shuffles. E is an Engine.
template <class E>
std::shared_ptr<const Worlds<typename E::State>> worlds_of(
    const typename E::View& view, bool belief, const net::Networks* networks = nullptr) {
  if (belief) return E::believed_worlds(view, networks);
  return std::make_shared<FairWorlds<typename E::State, typename E::Sampler>>(view);
}

}  // namespace shangyou
