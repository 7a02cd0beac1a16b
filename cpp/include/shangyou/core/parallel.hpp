#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <thread>

namespace shangyou {

// Long work calls this every millisecond or so. It may throw, to abandon the work.
using Poll = std::function<void()>;

inline constexpr int kMostThreads = 256;

// For locks held so briefly that sleeping would cost far more than waiting.
class SpinLock {
 public:
  void lock() {
    constexpr unsigned kSpinsBeforeYielding = 4096;
    while (held_.exchange(true, std::memory_order_acquire))
      for (unsigned spins = 1; held_.load(std::memory_order_relaxed); ++spins)
        if (spins % kSpinsBeforeYielding == 0) std::this_thread::yield();
  }

  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_ = false;
};

using Work = std::function<void(int worker, const Poll&)>;

// Runs work(worker, poll) once for each worker. Only the calling thread calls the caller's `poll`.
// The first exception stops every worker at its next poll, and is rethrown.
void run_workers(int workers, const Poll& poll, const Work& work);

// The same for many short jobs, on threads that are kept between them. The caller does the share of
// any thread that is late, or that a fork has left behind, so no share may wait for another.
class Crew {
 public:
  explicit Crew(int workers);
  Crew(const Crew&) = delete;
  ~Crew();

  int size() const { return workers_; }
  void run(const Poll& poll, const Work& work);

  // The first of so many items that is a worker's. It is the end of the worker's before it.
  std::size_t first_of(int worker, std::size_t items) const { return items * worker / workers_; }

 private:
  struct Shared;

  int workers_;
  std::shared_ptr<Shared> shared_;
};

}  // namespace shangyou
