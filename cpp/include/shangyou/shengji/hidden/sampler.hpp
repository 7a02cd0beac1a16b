#pragma once

#include "shangyou/shengji/hidden/view.hpp"
#include "shangyou/sim/shuffle.hpp"

namespace shangyou::shengji {

// The states that give a view, each as likely as a fair shuffle of the unseen cards makes it.
class Sampler {
 public:
  // Throws PositionError if no deal fits the sizes, the shown cards and the lacks.
  explicit Sampler(const View& view);

  // Throws PositionError if next to no deal explains a revoke or a broken tractor on the table.
  State draw(Random& random, const Poll& poll = {}) const;

  // Visits each with its chance. False, with none visited, if there are too many; see
  // each_world_of.
  bool each_world(std::uint64_t most, const WorldVisit<State>& visit, const Poll& poll = {}) const;

 private:
  // Nothing if a follow on the table could not have come from its hand.
  std::optional<State> build(const Shuffle::Deal& deal) const;

  State known_;   // with only the cards that the viewer can place
  Cards hidden_;  // all the others
  // Kinds are the hidden faces. Holders are the seats, the viewer's standing for the kitty, and
  // then one for any cards that are out of play without having been seen.
  Shuffle shuffle_;
  int seat_;
};

}  // namespace shangyou::shengji
