#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "shangyou/core/random.hpp"
#include "shangyou/search/proof.hpp"
#include "weights.hpp"

// A walk follows a proof down from a random position. Wherever the mover can have its way, it
// measures the nodes that each move would cost if it were tried first, with a cold table.
//
// An engine supplies a Subject, with `moves(node)`, which is empty where the search would stop;
// `child(node, move)`; `raises(node)`; `prove(node, path)`; and `describe(node, move)`, a Choice.

namespace shangyou::fit {

inline constexpr float kMostNodes = 3000;  // for one move

struct Trial {
  std::optional<bool> wins;
  float nodes;

  // After a move that loses, or might, a win is still to be found.
  float cost(float cheapest) const {
    const float total = !wins ? 2 * nodes + cheapest : *wins ? nodes : nodes + 1.5f * cheapest + 1;
    return std::log((total + 3) / (cheapest + 3));
  }
};

template <class Subject, class Node, class Move>
Trial try_move(Subject& subject, const Node& node, const Move& move, float most_nodes) {
  Budget budget({.nodes = static_cast<std::uint64_t>(most_nodes)});
  std::optional<bool> wins;
  try {
    wins = subject.raises(node) == prove_in_parallel(1, 0, budget, {}, [&](int, SearchPath& path) {
             return subject.prove(subject.child(node, move), path);
           });
  } catch (const LimitReached&) {
  }
  return {wins, static_cast<float>(budget.nodes())};
}

template <class Subject, class Node>
auto moves_in_order(Subject& subject, const Node& node) {
  auto moves = subject.moves(node);
  std::ranges::stable_sort(moves, std::greater(), [](const auto& each) { return each.priority; });
  return moves;
}

// Adds an example and returns the cheapest win, if there is one within reach.
template <class Subject, class Node, class Move>
std::optional<std::size_t> study(Subject& subject, const Node& node,
                                 const std::vector<Candidate<Move>>& moves,
                                 std::vector<Example>& examples) {
  if (moves.size() < 2) return std::nullopt;
  std::vector<Trial> trials;
  std::optional<std::size_t> best;
  float cheapest = kMostNodes;
  for (const auto& candidate : moves) {
    const Trial trial =
        try_move(subject, node, candidate.move, std::min(kMostNodes, 4 * cheapest + 20));
    if (trial.wins == true && trial.nodes < cheapest) {
      best = trials.size();
      cheapest = trial.nodes;
    }
    trials.push_back(trial);
    if (!best && !trial.wins && trials.size() >= 3) break;
  }
  if (!best) return best;
  Example& example = examples.emplace_back();
  for (std::size_t index = 0; index < moves.size(); ++index)
    example.emplace_back(subject.describe(node, moves[index].move)).cost =
        trials[index].cost(cheapest);
  return best;
}

template <class Subject, class Node>
void walk(Subject& subject, Node node, Random& random, std::vector<Example>& examples) {
  for (;;) {
    const auto moves = moves_in_order(subject, node);
    if (moves.empty()) return;
    const auto best = study(subject, node, moves, examples);
    // The winner mostly plays its best move, and the loser tries them all.
    node = subject.child(
        node, moves[best ? (random.below(4) ? *best : 0) : random.below(moves.size())].move);
  }
}

}  // namespace shangyou::fit
