#pragma once

#include "shangyou/guandan/hidden/view.hpp"
#include "shangyou/infer/shuffle.hpp"

namespace shangyou::guandan {

// The states that give a view, each as likely as a fair shuffle of the unseen cards makes it.
class Sampler {
 public:
  // Throws PositionError if there are none.
  explicit Sampler(const View& view);

  State draw(Random& random, const Poll& = {}) const { return *build(shuffle_.draw(random)); }

  // Visits each with its chance. False, with none visited, if there are too many.
  bool each_world(std::uint64_t most, const WorldVisit<State>& visit, const Poll& poll = {}) const;

  // Its kinds are the faces. Its holders are the seats, and the viewer's takes the undealt cards.
  const Shuffle& shuffle() const { return shuffle_; }
  // Every deal gives one, since passes are free and so prove nothing.
  std::optional<State> build(const Shuffle::Deal& deal) const;
  // The state must give the view.
  Shuffle::Deal deal_of(const State& state) const;

  // With only the cards that the viewer can place.
  const State& known() const { return known_; }

 private:
  State known_;
  Shuffle shuffle_;
  int seat_;
};

}  // namespace shangyou::guandan
