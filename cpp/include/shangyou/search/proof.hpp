#pragma once

#include <algorithm>
#include <concepts>
#include <optional>
#include <vector>

#include "shangyou/search/budget.hpp"

namespace shangyou {

// A move worth trying. Higher merit is tried first.
template <class Move>
struct Candidate {
  Move move;
  int merit;
};

// A yes/no question about positions: can the raising side force its target? The game supplies the
// nodes, which carry the target, and all of the knowledge.
template <class P>
concept Problem = requires(P problem, const typename P::Node node, typename P::Notes notes,
                           const typename P::Move move, Meter meter,
                           std::vector<Candidate<typename P::Move>> candidates) {
  // The answer, if it is known without trying moves. Fills `notes` for the calls below.
  { problem.judge(node, notes, meter) } -> std::same_as<std::optional<bool>>;
  // Appends moves, among which is a best one.
  problem.expand(node, notes, candidates);
  { problem.raises(node) } -> std::same_as<bool>;
  { problem.child(node, notes, move) } -> std::same_as<typename P::Node>;
  // Hears the answer, with the move that gave the mover its way, if one did.
  problem.learn(node, notes, true, &move);
};

// The depth-first proof search of one thread.
template <Problem P>
class ProofSearch {
 public:
  template <class... Args>
  explicit ProofSearch(Args&&... args) : problem_(std::forward<Args>(args)...) {}

  P& problem() { return problem_; }

  bool prove(const typename P::Node& node, Meter& meter) {
    candidates_.clear();  // a search that met its limit leaves some behind
    return search(node, meter);
  }

 private:
  bool search(const typename P::Node& node, Meter& meter) {
    meter.count_node();
    typename P::Notes notes;
    if (const auto known = problem_.judge(node, notes, meter)) return *known;

    const std::size_t first = candidates_.size();
    problem_.expand(node, notes, candidates_);
    const bool wanted = problem_.raises(node);
    for (std::size_t next = first; next < candidates_.size(); ++next) {
      const auto move = take_best(next);
      if (search(problem_.child(node, notes, move), meter) == wanted) {
        candidates_.resize(first);
        problem_.learn(node, notes, wanted, &move);
        return wanted;
      }
    }
    candidates_.resize(first);
    problem_.learn(node, notes, !wanted, nullptr);
    return !wanted;
  }

  // Sorting lazily pays, since the first move is usually the last one needed.
  typename P::Move take_best(std::size_t from) {
    const auto start = candidates_.begin() + from;
    std::iter_swap(start, std::ranges::max_element(start, candidates_.end(), {},
                                                   &Candidate<typename P::Move>::merit));
    return start->move;
  }

  P problem_;
  std::vector<Candidate<typename P::Move>> candidates_;  // of every node on the current path
};

}  // namespace shangyou
