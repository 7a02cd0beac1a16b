#pragma once

#include <cstddef>
#include <memory>

#include "shangyou/climbing/goal.hpp"
#include "shangyou/core/visitor.hpp"
#include "shangyou/search/budget.hpp"

namespace shangyou::climbing {

// The exact search of the climbing games, for search/solver.hpp.
class Prover {
 public:
  using Goal = climbing::Goal;

  Prover(const Rules& rules, std::size_t memory, int threads, const Thresholds& thresholds = {});
  ~Prover();

  bool reaches(const Goal& goal, const State& state, int target, Budget& budget, const Poll& poll);
  bool confirms(const Goal& goal, const State& state, int target, bool answer, Budget& budget,
                const Poll& poll);
  int guess(const Goal& goal, const State& state) const;
  void each_liked(const Goal& goal, const State& state, int score, Visitor<Move> visit);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace shangyou::climbing
