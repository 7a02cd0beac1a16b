#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "shangyou/net/network.hpp"
#include "shangyou/net/odds.hpp"

namespace shangyou {

// The moves that are worth the actor's full score. A move's sketch has an affinity with the
// position, which is trained as the logit of that move being the actor's best.
//
// Weights from before the sketches have zeros in their rows. All moves tie then, and all are kept.
class Shortlist {
 public:
  template <class Move, class Sketcher>
  void judge(const net::Network& actor, const net::Accumulator& position,
             std::span<const Move> moves, const Sketcher& sketch_of) {
    sketches_.resize(moves.size());
    odds_.resize(moves.size());
    std::ranges::transform(moves, sketches_.begin(), std::cref(sketch_of));
    actor.affinities(position, sketches_, odds_.data());
    const float top = std::ranges::max(odds_);
    total_ = 0;
    for (float& odds : odds_) total_ += odds = portable_exp(odds - top);
  }

  const net::Sketch& sketch(std::size_t index) const { return sketches_[index]; }
  float chance(std::size_t index) const { return odds_[index] / total_; }

  // Among very many moves even the favourite has little chance, so its rivals always stay.
  bool has(std::size_t index, float least_chance) const {
    constexpr float kRivalOdds = 0.2f;
    return odds_[index] >= std::min(least_chance * total_, kRivalOdds);
  }

 private:
  std::vector<net::Sketch> sketches_;
  std::vector<float> odds_;  // the favourite's are 1
  float total_ = 0;
};

}  // namespace shangyou
