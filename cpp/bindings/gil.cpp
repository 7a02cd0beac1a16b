#include "gil.hpp"

namespace shangyou::bindings {
namespace {

template <class Action>
struct Finally {
  explicit Finally(Action given) : action(given) {}
  ~Finally() { action(); }

  Action action;
};

}  // namespace

void without_gil(const std::function<void(const Poll&)>& work, const std::function<void()>& watch) {
  using Clock = std::chrono::steady_clock;
  constexpr auto kInterval = std::chrono::milliseconds(20);
  auto due = Clock::now() + kInterval;
  PyThreadState* const thread = PyEval_SaveThread();
  const auto take_gil = [thread] { park_at_exit([&] { PyEval_RestoreThread(thread); }); };
  const Finally restore{take_gil};
  const Poll poll = [&] {
    if (Clock::now() < due) return;
    take_gil();
    const Finally release{[] { PyEval_SaveThread(); }};
    if (PyErr_CheckSignals()) throw py::error_already_set();
    if (watch) park_at_exit([&] { watch(); });
    due = Clock::now() + kInterval;
  };
  work(poll);
}

}  // namespace shangyou::bindings
