#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <future>
#include <thread>
#include <vector>

namespace shangyou {

// Long work calls this every millisecond or so. It may throw, to abandon the work.
using Poll = std::function<void()>;

inline constexpr int kMostThreads = 256;

// For locks held so briefly that sleeping would cost far more than waiting.
class SpinLock {
 public:
  void lock() {
    constexpr int kSpinsBeforeYielding = 4096;
    while (held_.exchange(true, std::memory_order_acquire))
      for (int spins = 0; held_.load(std::memory_order_relaxed); ++spins)
        if (spins == kSpinsBeforeYielding) std::this_thread::yield(), spins = 0;
  }

  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_ = false;
};

// Runs work(worker, poll) once for each worker. Only the calling thread calls the caller's `poll`.
// The first exception stops every worker at its next poll, and is rethrown.
template <class Work>
void run_workers(int workers, const Poll& poll, Work work) {
  struct Stopped {};
  std::atomic<bool> stop = false;
  std::exception_ptr failure;
  const auto guarded = [&](auto&& action) {
    try {
      action();
    } catch (...) {
      if (!stop.exchange(true)) failure = std::current_exception();
    }
  };
  const Poll follow = [&] {
    if (stop.load(std::memory_order_relaxed)) throw Stopped{};
  };
  const Poll lead = [&] {
    follow();
    if (poll) poll();
  };

  std::vector<std::future<void>> others;
  guarded([&] {
    for (int worker = 1; worker < workers; ++worker)
      others.push_back(
          std::async(std::launch::async, [&, worker] { guarded([&] { work(worker, follow); }); }));
    work(0, lead);
  });
  for (auto& other : others)
    while (other.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) guarded(lead);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace shangyou
