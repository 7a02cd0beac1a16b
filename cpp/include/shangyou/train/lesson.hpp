#pragma once

#include <array>
#include <cmath>

#include "shangyou/net/learner.hpp"

namespace shangyou {

// One decision of the actor's, with what each of its best few moves turned out to be worth.
struct Lesson {
  static constexpr int kMostOptions = 4;

  Lesson() {}  // leaves the long lists of rows unwritten

  net::Input position;
  std::array<net::Change, kMostOptions> options;  // the actor's best comes first
  std::array<float, kMostOptions> logits, utilities;
  int count;

  // Raises the expected utility of a softmax over the options, plus a bonus for its entropy. It
  // uses the lesson up.
  void teach(net::Learner& actor, float entropy) {
    constexpr float kNegligible = 1e-3f, kScale = 10;  // of a derivative
    std::array<float, kMostOptions> odds, gains;
    float total = 0, expected = 0;
    for (int index = 0; index < count; ++index) {
      odds[index] = std::exp(logits[index] - logits[0]);
      gains[index] = utilities[index] - entropy * logits[index];
      total += odds[index];
      expected += odds[index] * gains[index];
    }
    // Options with next to nothing to teach are not worth their cost.
    std::array<net::Learner::Scores, kMostOptions> derivatives;
    std::size_t kept = 0;
    for (int index = 0; index < count; ++index) {
      const float derivative = odds[index] / total * (expected / total - gains[index]);
      if (std::abs(derivative) < kNegligible) continue;
      options[kept] = options[index];
      derivatives[kept++] = {kScale * derivative};
    }
    if (!kept) return;
    const auto taught = std::span(options).first(kept);
    actor.forward(position, taught);
    actor.backward(position, taught, derivatives);
  }
};

}  // namespace shangyou
