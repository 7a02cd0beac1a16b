#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>

#include "shangyou/core/bits.hpp"
#include "shangyou/core/parallel.hpp"

// What a search may spend, and how it is set to spend it.

namespace shangyou {

struct Limits {
  double seconds = std::numeric_limits<double>::infinity();
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
};

// When a search changes its method. These affect its speed and never its answer. Tests change them,
// so that positions small enough for the plain search take every path.
struct Thresholds {
  int cards_for_widening = 20;        // with fewer, a poor move is refuted soon enough
  int moves_at_once = 512;            // a hand can have millions, so they are listed in batches
  int polls_before_threads = 8;       // most proofs take less time than starting a thread does
  int largest_bucket = 1024;          // entries with one key in the table: a power of two
  int polls_before_subteams = 32;     // most proofs end sooner without them
  unsigned withheld_assumptions = 0;  // bits of the engine's Assumption to do without
};

// Unwinds a search whose budget is spent. It never leaves the solver.
struct LimitReached {};

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

// The time and nodes of one call, shared by its threads.
class Budget {
 public:
  explicit Budget(Limits limits = {}) : limits_(limits) {}

  std::uint64_t nodes() const { return nodes_; }

  bool out_of_time() const { return clock_.seconds() >= limits_.seconds; }
  bool spent() const { return nodes_ >= limits_.nodes || out_of_time(); }

  // Grants up to `wanted` more nodes, or throws LimitReached.
  std::uint64_t grant(std::uint64_t wanted) {
    if (out_of_time()) throw LimitReached{};
    std::uint64_t spent = nodes_, granted = 0;
    do {
      granted = std::min(wanted, limits_.nodes - spent);
      if (!granted) throw LimitReached{};
    } while (!nodes_.compare_exchange_weak(spent, spent + granted));
    return granted;
  }

  void refund(std::uint64_t unused) { nodes_ -= unused; }

  // What work(part) answers with at most so many of the nodes, or nothing if they are too few.
  // Throws LimitReached once the whole is spent.
  template <class Work>
  std::optional<bool> within(std::uint64_t nodes, Work work) {
    const std::uint64_t granted = grant(nodes);
    Budget part({limits_.seconds - clock_.seconds(), granted});
    std::optional<bool> answer;
    try {
      answer = work(part);
    } catch (const LimitReached&) {
    }
    refund(granted - part.nodes());
    if (!answer && (granted < nodes || out_of_time())) throw LimitReached{};
    return answer;
  }

 private:
  Limits limits_;
  Stopwatch clock_;
  std::atomic<std::uint64_t> nodes_ = 0;
};

// One thread's node counter. It looks at the clock and polls once a batch.
class Meter {
 public:
  Meter(Budget& budget, const Poll& poll) : budget_(budget), poll_(poll) {}
  Meter(const Meter&) = delete;
  ~Meter() { budget_.refund(left_); }

  void count_node() {
    if (!left_) [[unlikely]]
      refill();
    --left_;
  }

  // For a step that costs many nodes' time but counts as one.
  SHANGYOU_NOINLINE void look_up() {
    if (poll_) poll_();
    if (budget_.out_of_time()) throw LimitReached{};
  }

  // Nodes counted by this thread.
  std::uint64_t nodes() const { return granted_ - left_; }

 private:
  static constexpr std::uint64_t kBatch = 256;

  SHANGYOU_NOINLINE void refill() {
    if (poll_) poll_();
    left_ = budget_.grant(kBatch);
    granted_ += left_;
  }

  Budget& budget_;
  const Poll& poll_;
  std::uint64_t left_ = 0, granted_ = 0;
};

}  // namespace shangyou
