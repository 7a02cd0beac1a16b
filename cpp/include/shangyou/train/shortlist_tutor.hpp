#pragma once

#include <cmath>

#include "shangyou/net/expert.hpp"
#include "shangyou/net/learner.hpp"

namespace shangyou {

// Teaches the sketches to foretell which move the actor scores best, by cross-entropy.
template <class Move>
class ShortlistTutor {
 public:
  ShortlistTutor(const net::Network& network, net::Learner& learner)
      : network_(network), learner_(learner) {}

  // `scores` are of all the moves that the actor lists in the position.
  template <SketchingActor Actor>
  void teach(const Actor& actor, const net::Input& position, std::span<const Scored<Move>> scores) {
    constexpr float kNegligible = 2e-3f;
    const net::Accumulator shared = network_.accumulate(position);
    const auto sketch_of = [sketcher = actor.sketcher()](const Scored<Move>& scored) {
      return sketcher(scored.move);
    };
    shortlist_.judge(network_, shared, scores, sketch_of);
    const auto* best = &*std::ranges::max_element(scores, {}, &Scored<Move>::score);
    for (std::size_t index = 0; index < scores.size(); ++index) {
      const float derivative = shortlist_.chance(index) - (&scores[index] == best);
      if (std::abs(derivative) > kNegligible)
        learner_.backward(shared, shortlist_.sketch(index), derivative);
    }
  }

 private:
  const net::Network& network_;
  net::Learner& learner_;
  Shortlist shortlist_;
};

}  // namespace shangyou
