#pragma once

#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/sim/shuffle.hpp"

namespace shangyou::climbing {

// The states that give a view, each as likely as a fair shuffle of the unseen cards makes it.
class Sampler {
 public:
  // Throws PositionError if there are none.
  explicit Sampler(const View& view);

  State draw(Random& random, const Poll& = {}) const { return build(shuffle_.draw(random)); }

  // Visits each with its chance. False, with none visited, if there are too many; see
  // each_world_of.
  bool each_world(std::uint64_t most, const WorldVisit<State>& visit, const Poll& poll = {}) const;

 private:
  State build(const Shuffle::Deal& deal) const;

  State known_;      // with only the cards that the viewer can place
  Shuffle shuffle_;  // kinds are ranks, and holders seats; the viewer's takes the undealt cards
  int seat_;
};

}  // namespace shangyou::climbing
