#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "shangyou/infer/memory.hpp"
#include "shangyou/net/expert.hpp"

namespace shangyou {

// The softmax of the expert's scores, best first, for the viewer, whose turn it must be. The moves
// that it does not think of follow with no chance, unless there are very many.
template <class E, class Move = typename E::State::Move>
std::vector<std::pair<Move, double>> move_scores(const typename E::View& view,
                                                 const net::Networks* networks) {
  constexpr std::uint64_t kMostListed = 1000;
  const MemoryOf<E> memory(view, view.history);
  const auto scores = best_first(E::expert_scores(view, memory.recall, networks));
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
