#pragma once

#include <cstddef>
#include <memory>

#include "shangyou/core/visitor.hpp"
#include "shangyou/guandan/goal.hpp"
#include "shangyou/search/budget.hpp"

namespace shangyou::guandan {

// The exact search of Guandan, for search/solver.hpp.
class Prover {
 public:
  using Goal = guandan::Goal;

  Prover(const Rules& rules, std::size_t memory, int threads, const Thresholds& thresholds = {});
  ~Prover();

  bool reaches(const Goal& goal, const State& state, int target, Budget& budget, const Poll& poll);
  int guess(const Goal&, const State&) const { return 0; }
  void each_liked(const Goal& goal, const State& state, int score, Visitor<Move> visit);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace shangyou::guandan
