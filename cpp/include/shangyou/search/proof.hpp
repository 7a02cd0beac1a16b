#pragma once

#include <algorithm>
#include <concepts>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "shangyou/search/crew.hpp"

namespace shangyou {

// A move worth trying. Higher merit is tried first.
template <class Move>
struct Candidate {
  static constexpr int kCovered = std::numeric_limits<int>::min();  // known to fail

  Move move;
  int merit;
};

// The first move, by merit, that `accept` takes.
template <class Move, class Accept>
std::optional<Move> best_accepted(std::vector<Candidate<Move>>& candidates, const Accept& accept) {
  std::ranges::stable_sort(candidates, std::greater(), &Candidate<Move>::merit);
  const auto found = std::ranges::find_if(candidates, accept, &Candidate<Move>::move);
  return found == candidates.end() ? std::nullopt : std::optional(found->move);
}

// A yes/no question about positions: can the raising side force its target? The game supplies the
// nodes, which carry the target, and all of the knowledge.
template <class P>
concept ProofProblem = requires(P problem, const typename P::Node node, typename P::Notes notes,
                                const typename P::Move move, Trail trail,
                                std::vector<Candidate<typename P::Move>> candidates) {
  // The answer, if it is known without trying moves. Fills `notes` for the calls below.
  { problem.judge(node, notes, trail) } -> std::same_as<std::optional<bool>>;
  // Appends moves, and says whether to call again for more. One of them all gives the mover its
  // way, if any move does.
  { problem.expand(node, notes, candidates) } -> std::same_as<bool>;
  { problem.raises(node) } -> std::same_as<bool>;
  { problem.child(node, notes, move) } -> std::same_as<typename P::Node>;
  // Hears that a move has just failed, and may mark the moves still to be tried as covered.
  problem.failed(node, notes, move, std::span(candidates));
  // Hears the answer, with the move that gave the mover its way, if one did.
  problem.learn(node, notes, true, &move);
  { node.hash() } -> std::same_as<Word>;  // only to keep threads apart
};

// The depth-first proof search of one thread.
template <ProofProblem P>
class ProofSearch {
 public:
  using Node = typename P::Node;
  using Choice = Candidate<typename P::Move>;

  template <class... Args>
  explicit ProofSearch(Args&&... args) : problem_(std::forward<Args>(args)...) {}

  P& problem() { return problem_; }

  bool prove(const Node& node, Trail& trail) {
    candidates_.clear();  // a search that met its limit leaves some behind
    base_ = trail.depth();
    return trail.alone() ? search<false>(node, trail) : search<true>(node, trail);
  }

 private:
  static constexpr int kNeighbours = 3;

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
    const bool wanted = problem_.raises(node);
    for (bool more = true; more; candidates_.resize(first)) {
      more = problem_.expand(node, notes, candidates_);
      const std::size_t listed = candidates_.size();
      if (more && listed != first + 1) trail.count_node();  // listing must heed the limits too
      for (std::size_t next = first; next < candidates_.size(); ++next) {
        const auto [move, merit] = next < listed ? take_best(next, listed) : candidates_[next];
        if (merit == Choice::kCovered) continue;
        const Node child = problem_.child(node, notes, move);
        // The first move usually settles the matter, so every thread helps with it.
        if (kInCrew && first < next && next < listed && trail.in_company() &&
            trail.taken(child.hash())) {
          candidates_.push_back({move, 0});
          // Neighbours in the order have much of their proofs in common, so they wait too.
          for (int left = kNeighbours; left-- && next + 2 < listed;)
            candidates_.push_back(take_best(++next, listed));
          continue;
        }
        const bool answer = search<kInCrew>(child, trail);
        if (kInCrew && trail.backing_out()) return candidates_.resize(first), false;
        if (answer == wanted) {
          candidates_.resize(first);
          problem_.learn(node, notes, wanted, &move);
          return wanted;
        }
        problem_.failed(node, notes, move, std::span(candidates_).subspan(next + 1));
      }
    }
    problem_.learn(node, notes, !wanted, nullptr);
    return !wanted;
  }

  // Sorting lazily pays, since the first move is usually the last one needed.
  Choice take_best(std::size_t from, std::size_t end) {
    const auto start = candidates_.begin() + from;
    std::iter_swap(start,
                   std::ranges::max_element(start, candidates_.begin() + end, {}, &Choice::merit));
    return *start;
  }

  P problem_;
  std::vector<Choice> candidates_;  // of every node on the current path
  int base_ = 0;
};

}  // namespace shangyou
