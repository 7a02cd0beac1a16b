#include "shangyou/core/parallel.hpp"

#include <chrono>
#include <cstdint>
#include <exception>
#include <future>
#include <system_error>
#include <vector>

#include "shangyou/core/errors.hpp"

namespace shangyou {

// One piece of work for several workers, which the first failure stops.
class Job {
 public:
  Job(const Poll& poll, const Work& work) : poll_(poll), work_(work) {}

  void guarded(const auto& action) {
    try {
      action();
    } catch (...) {
      if (!stop_.exchange(true)) failure_ = std::current_exception();
    }
  }

  // On the caller's thread, and on any other.
  void lead(int worker) {
    guarded([&] { work_(worker, [this] { heed_caller(); }); });
  }
  void follow(int worker) {
    guarded([&] { work_(worker, [this] { heed_others(); }); });
  }

  void poll_while_waiting() {
    guarded([this] { heed_caller(); });
  }
  void finish() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct Stopped {};

  void heed_others() const {
    if (stop_.load(std::memory_order_relaxed)) throw Stopped{};
  }
  void heed_caller() const {
    heed_others();
    if (poll_) poll_();
  }

  const Poll& poll_;
  const Work& work_;
  std::atomic<bool> stop_ = false;
  std::exception_ptr failure_;
};

namespace {

// Waking a thread that sleeps takes about as long as this waits.
bool comes_true_soon(const auto& condition) {
  using Clock = std::chrono::steady_clock;
  for (const auto end = Clock::now() + std::chrono::microseconds(100); !condition();)
    if (Clock::now() > end) return false;
  return true;
}

}  // namespace

void run_workers(int workers, const Poll& poll, const Work& work) {
  Job job(poll, work);
  std::vector<std::future<void>> others;
  job.guarded([&] {
    try {
      for (int worker = 1; worker < workers; ++worker)
        others.push_back(std::async(std::launch::async, [&job, worker] { job.follow(worker); }));
    } catch (const std::system_error& error) {
      throw Error("no_threads",
                  "only {started} of {threads} threads could be started ({}); ask for fewer",
                  others.size() + 1, workers, error.what());
    }
    job.lead(0);
  });
  for (auto& other : others)
    while (other.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready)
      job.poll_while_waiting();
  job.finish();
}

// It holds no lock, which a fork could leave taken.
struct Crew::Shared {
  explicit Shared(int workers) : claimed(workers) {}

  std::atomic<std::uint32_t> jobs = 0;              // begun so far
  std::vector<std::atomic<std::uint32_t>> claimed;  // for each share, the last job that it was in
  std::atomic<int> unfinished = 0;
  std::atomic<bool> dismissed = false;
  Job* job = nullptr;

  bool claim(int worker, std::uint32_t number) {
    std::uint32_t last = number - 1;
    return claimed[worker].compare_exchange_strong(last, number);
  }

  void serve(int worker) {
    for (std::uint32_t seen = 0;;) {
      if (!comes_true_soon([&] { return jobs != seen; })) jobs.wait(seen);
      seen = jobs;
      if (dismissed) return;
      if (!claim(worker, seen)) continue;
      job->follow(worker);
      --unfinished;
    }
  }
};

Crew::Crew(int workers) : workers_(workers), shared_(std::make_shared<Shared>(workers)) {
  try {
    for (int worker = 1; worker < workers; ++worker)
      std::thread([shared = shared_, worker] { shared->serve(worker); }).detach();
  } catch (const std::system_error&) {  // the caller will do their shares
  }
}

Crew::~Crew() {
  shared_->dismissed = true;
  ++shared_->jobs;
  shared_->jobs.notify_all();
}

void Crew::run(const Poll& poll, const Work& work) {
  Job job(poll, work);
  Shared& shared = *shared_;
  shared.job = &job;
  shared.unfinished = workers_;
  const std::uint32_t number = ++shared.jobs;
  shared.jobs.notify_all();
  for (int worker = 0; worker < workers_; ++worker)
    if (shared.claim(worker, number)) {
      job.lead(worker);
      --shared.unfinished;
    }
  for (int waits = 0; !comes_true_soon([&] { return !shared.unfinished; }); ++waits) {
    constexpr int kBusyWaits = 10;
    job.poll_while_waiting();
    if (waits > kBusyWaits) std::this_thread::sleep_for(std::chrono::microseconds(20 * kBusyWaits));
  }
  job.finish();
}

}  // namespace shangyou
