#include "shangyou/core/parallel.hpp"

#include <chrono>
#include <exception>
#include <future>
#include <system_error>
#include <vector>

#include "shangyou/core/errors.hpp"

namespace shangyou {

void run_workers(int workers, const Poll& poll, const std::function<void(int, const Poll&)>& work) {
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
    try {
      for (int worker = 1; worker < workers; ++worker)
        others.push_back(std::async(std::launch::async,
                                    [&, worker] { guarded([&] { work(worker, follow); }); }));
    } catch (const std::system_error& error) {
      throw Error("no_threads",
                  "only {started} of {threads} threads could be started ({}); ask for fewer",
                  others.size() + 1, workers, error.what());
    }
    work(0, lead);
  });
  for (auto& other : others)
    while (other.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) guarded(lead);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace shangyou
