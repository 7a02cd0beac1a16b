#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "shangyou/core/random.hpp"
#include "shangyou/search/proof.hpp"

namespace shangyou::fit {

// A problem that draws some of the nodes at which its mover had its way, each with a chance in
// proportion to the search below it. So they lie where a real search spends its time.
template <ProofProblem P>
class Sampled : public P {
 public:
  using Node = typename P::Node;

  struct Notes : P::Notes {
    std::uint64_t nodes_before;
  };

  template <class... Args>
  Sampled(Random& random, std::vector<Node>& drawn, Args&&... args)
      : P(std::forward<Args>(args)...), random_(random), drawn_(drawn) {}

  std::optional<bool> probe(const Node& node, Notes& notes, SearchPath& path) {
    notes.nodes_before = nodes_++;
    return P::probe(node, notes, path);
  }

  void learn(const Node& node, Notes& notes, bool answer, const typename P::Move* best) {
    const std::uint64_t below = nodes_ - notes.nodes_before;
    if (best && below <= kLargest && random_.below(kNodesPerDraw) < below) drawn_.push_back(node);
    P::learn(node, notes, answer, best);
  }

 private:
  static constexpr unsigned kNodesPerDraw = 3000;
  static constexpr unsigned kLargest = 1000;  // a larger one takes too long to study

  Random& random_;
  std::vector<Node>& drawn_;
  std::uint64_t nodes_ = 0;
};

}  // namespace shangyou::fit
