#pragma once

#include <vector>

#include "shangyou/guandan/bots/expert.hpp"
#include "shangyou/infer/advice.hpp"
#include "shangyou/infer/question.hpp"

namespace shangyou::guandan {

// Moves are twins if they differ only in suits that no straight flush needs, which makes them one
// move for the solver. Most leads have some, so advice weighs only the first of each set.
class Twins {
 public:
  // Takes the others out of the question.
  Twins(Question<Judge>& question, const View& view);

  // Gives each of those the row of its first, just below it.
  void restore(Advice<Move, State>& advice) const;

 private:
  struct Twin {
    Move first, other;
  };

  std::vector<Twin> twins_;
};

}  // namespace shangyou::guandan
