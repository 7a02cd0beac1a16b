#pragma once

#include <algorithm>
#include <concepts>
#include <optional>
#include <vector>

#include "shangyou/search/crew.hpp"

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
concept ProofProblem = requires(P problem, const typename P::Node node, typename P::Notes notes,
                                const typename P::Move move, Trail trail,
                                std::vector<Candidate<typename P::Move>> candidates) {
  // The answer, if it is known without trying moves. Fills `notes` for the calls below.
  { problem.judge(node, notes, trail) } -> std::same_as<std::optional<bool>>;
  // Appends moves, among which is one that gives the mover its way, if any does.
  problem.expand(node, notes, candidates);
  { problem.raises(node) } -> std::same_as<bool>;
  { problem.child(node, notes, move) } -> std::same_as<typename P::Node>;
  // Hears the answer, with the move that gave the mover its way, if one did.
  problem.learn(node, notes, true, &move);
  { node.hash() } -> std::same_as<Word>;  // only to keep threads apart
};

// The depth-first proof search of one thread.
template <ProofProblem P>
class ProofSearch {
 public:
  using Node = typename P::Node;

  template <class... Args>
  explicit ProofSearch(Args&&... args) : problem_(std::forward<Args>(args)...) {}

  P& problem() { return problem_; }

  bool prove(const Node& node, Trail& trail) {
    candidates_.clear();  // a search that met its limit leaves some behind
    base_ = trail.depth();
    return trail.alone() ? search<false>(node, trail) : search<true>(node, trail);
  }

 private:
  // While the trail is backing out, the answer means nothing.
  template <bool kInCrew>
  bool search(const Node& node, Trail& trail) {
    if constexpr (!kInCrew) return try_moves<false>(node, trail);
    for (;;) {
      trail.enter(node.hash(), base_);
      const bool answer = try_moves<kInCrew>(node, trail);
      trail.leave();
      if (!trail.resumes()) return answer;
    }
  }

  template <bool kInCrew>
  bool try_moves(const Node& node, Trail& trail) {
    if (kInCrew && trail.backing_out()) return false;
    trail.count_node();
    typename P::Notes notes;
    if (const auto known = problem_.judge(node, notes, trail)) return *known;

    const std::size_t first = candidates_.size();
    problem_.expand(node, notes, candidates_);
    const std::size_t listed = candidates_.size();
    const bool wanted = problem_.raises(node);
    for (std::size_t next = first; next < candidates_.size(); ++next) {
      const auto move = next < listed ? take_best(next, listed) : candidates_[next].move;
      const Node child = problem_.child(node, notes, move);
      // The first move usually settles the matter, so every thread helps with it.
      if (kInCrew && first < next && next < listed && trail.in_company() &&
          trail.taken(child.hash())) {
        candidates_.push_back({move, 0});
        continue;
      }
      const bool answer = search<kInCrew>(child, trail);
      if (kInCrew && trail.backing_out()) return candidates_.resize(first), false;
      if (answer == wanted) {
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
  typename P::Move take_best(std::size_t from, std::size_t end) {
    const auto start = candidates_.begin() + from;
    std::iter_swap(start, std::ranges::max_element(start, candidates_.begin() + end, {},
                                                   &Candidate<typename P::Move>::merit));
    return start->move;
  }

  P problem_;
  std::vector<Candidate<typename P::Move>> candidates_;  // of every node on the current path
  int base_ = 0;
};

}  // namespace shangyou
