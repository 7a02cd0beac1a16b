#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "shangyou/infer/judge.hpp"
#include "shangyou/infer/memory.hpp"

namespace shangyou {

// The softmax of the actor's scores, best first, for the viewer, whose turn it must be. The moves
// that the actor does not think of follow with no chance, unless there are very many.
template <ExpertJudge J>
std::vector<std::pair<typename J::Move, double>> move_scores(const typename J::World::View& view,
                                                             const J& judge) {
  using Move = typename J::Move;
  constexpr std::uint64_t kMostListed = 1000;
  const Memory<typename J::World::View, decltype(J::World::recall)> memory(view, view.history);
  const auto scores = best_first(judge.scores(view, memory.recall));
  std::vector<std::pair<Move, double>> chances;
  double total = 0;
  for (const auto& scored : scores)
    total += chances.emplace_back(scored.move, std::exp(scored.logit() - scores[0].logit())).second;
  for (auto& [move, chance] : chances) chance /= total;
  if (view.count_moves() <= kMostListed)
    view.each_move([&](const Move& move) {
      if (!std::ranges::count(scores, move, &Scored<Move>::move)) chances.emplace_back(move, 0);
      return true;
    });
  return chances;
}

}  // namespace shangyou
