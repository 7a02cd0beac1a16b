#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "shangyou/core/bits.hpp"
#include "shangyou/search/budget.hpp"

// Parallel search by ABDADA. Each thread runs the whole search over a shared transposition table,
// and now and then posts the path it is on. A thread defers a move that another is searching, and
// backs out of a node that another has finished, to find the answer in the table. Paths are hashes,
// and only hints: a wrong one costs time, never an answer.

namespace shangyou {

inline constexpr int kPostedDepth = 96;

struct alignas(64) PostedPath {
  std::array<std::atomic<Word>, kPostedDepth> nodes{};
};

// One thread's way through the tree, with its count of nodes.
class SearchPath {
 public:
  explicit SearchPath(Meter& meter, std::span<PostedPath> posted_paths = {}, int self = 0)
      : meter_(meter), posted_paths_(posted_paths), self_(self) {}

  void count_node() { meter_.count_node(); }
  void look_up() { meter_.look_up(); }
  bool alone() const { return posted_paths_.empty(); }
  int depth() const { return depth_; }

  // The node must live until `leave`.
  template <class Node>
  void enter(const Node& node) {
    if (depth_ < kPostedDepth)
      path_[depth_] = {&node, [](const void* at) { return static_cast<const Node*>(at)->hash(); }};
    if (shared_ == depth_ && posted(depth_, node.hash())) ++shared_;
    ++depth_;
    if (++entered_ % kPostEvery == 0) post();
  }

  void leave() {
    --depth_;
    shared_ = std::min(shared_, depth_);
    unchanged_ = std::min(unchanged_, depth_);
  }

  // Is another thread in the current node too, and is one in this child of it?
  bool in_company() const { return shared_ == depth_; }
  bool taken(Word child) const { return posted(depth_, child); }

  // A search that began at depth `base` runs to its end if the finished node is above that, since
  // its caller needs a true answer. The search around it then backs out.
  bool backing_out(int base) const { return base <= finished_ && finished_ <= depth_; }

  // After leaving a node while backing out: is it the one to ask about again?
  bool resumes() {
    if (finished_ != depth_) return false;
    finished_ = kNone;
    return true;
  }

 private:
  static constexpr unsigned kPostEvery = 16;
  static constexpr int kNone = std::numeric_limits<int>::max();

  // Most nodes are left before the next post, so they are never hashed.
  struct EnteredNode {
    const void* node;
    Word (*hash_of)(const void*);

    Word hash() const { return hash_of(node); }
  };

  bool posted(int depth, Word node) const {
    for (int other = 0; other < std::ssize(posted_paths_) && depth < kPostedDepth; ++other)
      if (other != self_ &&
          posted_paths_[other].nodes[depth].load(std::memory_order_relaxed) == node)
        return true;
    return false;
  }

  SHANGYOU_NOINLINE void post() {
    const int known = std::min(depth_, kPostedDepth);
    auto& own = posted_paths_[self_].nodes;
    for (int depth = unchanged_; depth < std::max(known, posted_); ++depth)
      own[depth].store(depth < known ? path_[depth].hash() : 0, std::memory_order_relaxed);
    unchanged_ = posted_ = known;
    int shared = 0;
    while (shared < known && posted(shared, own[shared].load(std::memory_order_relaxed))) ++shared;
    // A thread leaves a node only when it has the answer.
    if (shared < shared_) finished_ = std::min(finished_, shared);
    shared_ = shared;
  }

  Meter& meter_;
  std::span<PostedPath> posted_paths_;
  int self_;
  std::array<EnteredNode, kPostedDepth> path_;
  int depth_ = 0, posted_ = 0;
  int unchanged_ = 0;     // how many nodes of the path are still as posted
  int shared_ = 0;        // how many nodes of the path another thread is in too
  int finished_ = kNone;  // the depth of a node that another thread has finished
  unsigned entered_ = 0;
};

// Calls prove(worker, path) on each thread, and returns the first answer. The calling thread first
// tries alone, for `polls_alone` polls.
inline bool prove_in_parallel(int threads, int polls_alone, Budget& budget, const Poll& poll,
                              const std::function<bool(int, SearchPath&)>& prove) {
  const auto prove_alone = [&](const Poll& own_poll) {
    Meter meter(budget, own_poll);
    SearchPath path(meter);
    return prove(0, path);
  };
  if (threads == 1) return prove_alone(poll);

  struct Hard {};
  try {
    return prove_alone([&] {
      if (poll) poll();
      if (!polls_alone--) throw Hard{};
    });
  } catch (const Hard&) {
  }

  struct Answer {
    bool value;
  };
  std::vector<PostedPath> posted_paths(threads);
  try {
    run_workers(threads, poll, [&](int worker, const Poll& own_poll) {
      Meter meter(budget, own_poll);
      SearchPath path(meter, posted_paths, worker);
      throw Answer{prove(worker, path)};  // which stops the others
    });
  } catch (const Answer& answer) {
    return answer.value;
  }
  throw LimitReached{};
}

}  // namespace shangyou
