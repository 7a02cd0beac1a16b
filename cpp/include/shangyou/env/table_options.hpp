#pragma once

#include <optional>
#include <vector>

#include "shangyou/sim/playout.hpp"

namespace shangyou {

// What tables do beyond dealing fresh deals to learners.
template <Engine E>
struct TableOptions {
  std::vector<Source<E>> sources{};                              // each deal is from one at random
  std::vector<std::optional<Policy<typename E::State>>> bots{};  // by seat, with none for a learner
  // What a step shows beside the observations.
  bool played = false, hands = false;
  int recent = 0;

  bool remembers() const { return !bots.empty() || played || recent; }
};

}  // namespace shangyou
