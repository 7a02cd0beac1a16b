#pragma once

#include <atomic>
#include <functional>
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

// Runs work(worker, poll) once for each worker. Only the calling thread calls the caller's `poll`.
// The first exception stops every worker at its next poll, and is rethrown.
void run_workers(int workers, const Poll& poll, const std::function<void(int, const Poll&)>& work);

}  // namespace shangyou
