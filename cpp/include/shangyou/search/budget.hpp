#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>

#include "shangyou/core/parallel.hpp"

namespace shangyou {

struct Limits {
  double seconds = std::numeric_limits<double>::infinity();
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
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
  void look_up() {
    if (poll_) poll_();
    if (budget_.out_of_time()) throw LimitReached{};
  }

  // Nodes counted by this thread.
  std::uint64_t nodes() const { return granted_ - left_; }

 private:
  static constexpr std::uint64_t kBatch = 256;

  void refill() {
    if (poll_) poll_();
    left_ = budget_.grant(kBatch);
    granted_ += left_;
  }

  Budget& budget_;
  const Poll& poll_;
  std::uint64_t left_ = 0, granted_ = 0;
};

}  // namespace shangyou
