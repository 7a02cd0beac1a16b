#pragma once

#include <cstddef>
#include <memory>

#include "shangyou/core/visitor.hpp"
#include "shangyou/search/budget.hpp"
#include "shangyou/shengji/goal.hpp"

namespace shangyou::shengji {

// The exact search of Sheng Ji, for search/solver.hpp.
class Prover {
 public:
  using Goal = shengji::Goal;

  Prover(const Rules& rules, std::size_t memory, int threads, const Thresholds& thresholds = {});
  ~Prover();

  bool reaches(const Goal& goal, const State& state, int target, Budget& budget, const Poll& poll);
  int guess(const Goal& goal, const State& state);
  void each_liked(const Goal& goal, const State& state, int score, Visitor<Move> visit);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace shangyou::shengji
