#pragma once

#include <algorithm>
#include <concepts>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "shangyou/core/errors.hpp"
#include "shangyou/search/abdada.hpp"

namespace shangyou {

// A node lists all its moves at once, without a look at the limits, so a prover bounds their
// number.
inline Error too_many_leads(std::string_view hand, std::uint64_t leads, std::uint64_t most) {
  return Error("too_many_moves", "the hand {} has {moves} leads, and the solver takes up to {most}",
               hand, leads, most);
}

// A move worth trying. Higher priority is tried first.
template <class Move>
struct Candidate {
  static constexpr int kRefuted = std::numeric_limits<int>::min();  // known to fail

  Move move;
  int priority;
};

template <class Move>
SHANGYOU_NOINLINE void append_growing(std::vector<Candidate<Move>>& moves) {
  moves.emplace_back();
}

// `emplace_back()`, for a search whose calls are all inlined. Growing the vector is kept out of
// line, or it would be compiled again wherever a move generator visits a move.
template <class Move>
SHANGYOU_INLINE Candidate<Move>& append(std::vector<Candidate<Move>>& moves) {
  if (moves.size() == moves.capacity()) [[unlikely]]
    append_growing(moves);
  else
    moves.emplace_back();
  return moves.back();
}

// Visits the moves by priority, and uses them up.
template <class Move, class Visit>
bool each_by_priority(std::vector<Candidate<Move>>& candidates, const Visit& visit) {
  while (!candidates.empty()) {
    const auto best = std::ranges::max_element(candidates, {}, &Candidate<Move>::priority);
    if (!visit(best->move)) return false;
    candidates.erase(best);
  }
  return true;
}

// A yes/no question about positions: can the raising side force its target? The game supplies the
// nodes, which carry the target, and all of the knowledge.
template <class P>
concept ProofProblem = requires(P problem, const typename P::Node node, typename P::Notes notes,
                                const typename P::Move move, SearchPath path,
                                std::vector<Candidate<typename P::Move>> candidates) {
  // The answer, if it is known without trying moves. Fills `notes` for the calls below.
  { problem.probe(node, notes, path) } -> std::same_as<std::optional<bool>>;
  // Appends moves, and says whether to call again for more. One of them all gives the mover its
  // way, if any move does.
  { problem.expand(node, notes, candidates) } -> std::same_as<bool>;
  { problem.raises(node) } -> std::same_as<bool>;
  { problem.child(node, notes, move) } -> std::same_as<typename P::Node>;
  // Hears that a move has just failed, and may mark the moves still to be tried as refuted.
  problem.failed(node, notes, move, std::span(candidates));
  // Hears the answer, with the move that gave the mover its way, if one did.
  problem.learn(node, notes, true, &move);
  { node.hash() } -> std::same_as<Word>;  // only to keep threads apart
};

// The depth-first proof search of one thread: alpha-beta with a null window.
template <ProofProblem P>
class ProofSearch {
 public:
  using Node = typename P::Node;
  using Move = typename P::Move;

  template <class... Args>
  explicit ProofSearch(Args&&... args) : problem_(std::forward<Args>(args)...) {}

  // Can the raising side force its target? Throws LimitReached.
  SHANGYOU_NOINLINE bool prove(const Node& node, SearchPath& path) {
    candidates_.clear();  // a search that met its limit leaves some behind
    base_ = path.depth();
    return path.alone() ? search(node, path) : search_posted(node, path);
  }

 private:
  using Notes = typename P::Notes;
  using Choice = Candidate<Move>;

  static constexpr std::size_t kLongListing = 128;

  // Returns the answer, which means nothing while the path is backing out.
  SHANGYOU_NOINLINE SHANGYOU_FLATTEN bool search(const Node& node, SearchPath& path) {
    // Step 1. The game may know the answer, from its table or by a shortcut.
    path.count_node();
    Notes notes;
    if (const auto known = problem_.probe(node, notes, path)) return *known;

    const bool wanted = problem_.raises(node);
    const std::size_t first = candidates_.size();
    for (bool more = true; more;) {
      // Step 2. List a batch of moves. Long listings must heed the limits too.
      more = problem_.expand(node, notes, candidates_);
      const std::size_t listed = candidates_.size() - first;
      if (more && listed != 1) path.count_node();
      if (listed >= kLongListing) path.look_up();

      // Step 3. Try them until one gives the mover its way.
      Move best;
      const bool found = path.alone() ? try_in_order(node, notes, first, path, best)
                                      : try_with_threads(node, notes, first, path, best);
      candidates_.erase(candidates_.begin() + first, candidates_.end());
      if (path.backing_out(base_)) return false;
      if (found) {
        problem_.learn(node, notes, wanted, &best);
        return wanted;
      }
    }
    // Step 4. Every move has failed.
    problem_.learn(node, notes, !wanted, nullptr);
    return !wanted;
  }

  // Tries the candidates from `first` by priority. True, with the move in `best`, if one works.
  SHANGYOU_INLINE bool try_in_order(const Node& node, Notes& notes, std::size_t first,
                                    SearchPath& path, Move& best) {
    const std::size_t end = candidates_.size();
    for (std::size_t next = first; next < end; ++next) {
      const auto [move, priority] = take_best(next, end);
      if (priority == Choice::kRefuted) continue;
      if (search(problem_.child(node, notes, move), path) == problem_.raises(node)) {
        best = move;
        return true;
      }
      problem_.failed(node, notes, move, std::span(candidates_).subspan(next + 1));
    }
    return false;
  }

  // Takes the best candidate, and leaves the others after `from`. Sorting lazily pays, since the
  // first move is usually the last one needed.
  Choice take_best(std::size_t from, std::size_t end) {
    Choice* const start = &candidates_[from];
    Choice* best = start;
    int highest = start->priority;
    for (Choice* other = start + 1; other < candidates_.data() + end; ++other) {
      best = other->priority > highest ? other : best;
      highest = std::max(highest, other->priority);
    }
    const Choice taken = *best;
    if (best != start) *best = *start;
    return taken;
  }

  // The two steps that differ among several threads; see abdada.hpp.

  // `search`, with the node on the posted path. It asks again if it backed out to this node.
  bool search_posted(const Node& node, SearchPath& path) {
    for (;;) {
      path.enter(node);
      const bool answer = !path.backing_out(base_) && search(node, path);
      path.leave();
      if (!path.resumes()) return answer;
    }
  }

  // `try_in_order`, but a move that another thread is searching goes to the back of the list.
  SHANGYOU_NOINLINE SHANGYOU_FLATTEN bool try_with_threads(const Node& node, Notes& notes,
                                                           std::size_t first, SearchPath& path,
                                                           Move& best) {
    const std::size_t listed = candidates_.size();
    for (std::size_t next = first; next < candidates_.size(); ++next) {
      const auto [move, priority] = next < listed ? take_best(next, listed) : candidates_[next];
      if (priority == Choice::kRefuted) continue;
      const Node child = problem_.child(node, notes, move);
      // The first move usually settles the matter, so every thread helps with it.
      const bool may_defer = first < next && next < listed;
      if (may_defer && path.in_company() && path.taken(child.hash())) {
        append(candidates_).move = move;
        // Neighbours in the order have much of their proofs in common, so the next waits too.
        if (next + 2 < listed) append(candidates_) = take_best(++next, listed);
        continue;
      }
      const bool answer = search_posted(child, path);
      if (path.backing_out(base_)) return false;
      if (answer == problem_.raises(node)) {
        best = move;
        return true;
      }
      problem_.failed(node, notes, move, std::span(candidates_).subspan(next + 1));
    }
    return false;
  }

  P problem_;
  std::vector<Choice> candidates_;  // of every node on the current path
  int base_ = 0;                    // the depth of the path at which this search began
};

}  // namespace shangyou
