#include "gil.hpp"

#include <chrono>
#include <exception>
#include <thread>

#include "shangyou/core/bits.hpp"

namespace shangyou::bindings {
namespace {

// A ContextVar of a function that raises once the work of its context is cancelled.
PyObject* cancellation = nullptr;

thread_local PyThreadState* released_thread = nullptr;

void release_gil() { released_thread = PyEval_SaveThread(); }

void retake_gil() {
  park_at_exit([] { PyEval_RestoreThread(released_thread); });
}

struct GilReleased {
  GilReleased() { release_gil(); }
  ~GilReleased() { retake_gil(); }
};

void heed_stops(const Watch& watch) {
  park_at_exit([] {
    if (PyErr_CheckSignals()) throw py::error_already_set();
  });
  heed_cancellation();
  if (watch) watch();
}

// Calls `action` when the poll has not done so for a while.
template <class Action>
Poll now_and_then(Action action) {
  using Clock = std::chrono::steady_clock;
  static constexpr auto kInterval = std::chrono::milliseconds(20);
  return [action, due = Clock::now() + kInterval]() mutable {
    if (Clock::now() < due) return;
    action();
    due = Clock::now() + kInterval;
  };
}

}  // namespace

// A destructor, since catching that unwinding aborts while another exception is being handled. It
// is not inlined, since in a noexcept caller the compiler may leave the destructor out.
SHANGYOU_NOINLINE void park_at_exit(const std::function<void()>& call) {
  struct Parking {
    ~Parking() {
      while (exiting) std::this_thread::sleep_for(std::chrono::hours(1));
    }

    bool exiting = true;
  } parking;
  try {
    call();
  } catch (const std::exception&) {
    parking.exiting = false;
    throw;
  }
  parking.exiting = false;
}

Returned::Returned(const std::function<PyObject*()>& call) {
  park_at_exit([&] {
    m_ptr = call();
    if (!m_ptr && PyErr_Occurred()) throw py::error_already_set();
  });
}

Returned::~Returned() {
  park_at_exit([this] { Py_XDECREF(m_ptr); });
}

Returned call_python(py::handle function) {
  return Returned([&] { return PyObject_CallNoArgs(function.ptr()); });
}

Returned call_python(py::handle function, py::handle argument) {
  return Returned([&] { return PyObject_CallOneArg(function.ptr(), argument.ptr()); });
}

void heed_cancellation() {
  PyObject* found = nullptr;
  if (PyContextVar_Get(cancellation, nullptr, &found)) throw py::error_already_set();
  if (found) call_python(py::reinterpret_steal<py::object>(found));
}

void without_gil(const std::function<void(const Poll&)>& work, const Watch& watch) {
  heed_cancellation();  // or else a series of short calls would never look
  const GilReleased released;
  work(now_and_then([&watch] {
    const GilRetaken retaken;
    heed_stops(watch);
  }));
}

Poll poll_with_gil(Watch watch) {
  return now_and_then([watch = std::move(watch)] {
    release_gil();
    retake_gil();
    heed_stops(watch);
  });
}

GilRetaken::GilRetaken() { retake_gil(); }
GilRetaken::~GilRetaken() { release_gil(); }

void bind_cancellation(py::module_& module) {
  cancellation = PyContextVar_New("shangyou.cancellation", nullptr);
  if (!cancellation) throw py::error_already_set();
  module.attr("cancellation") = py::handle(cancellation);
}

}  // namespace shangyou::bindings
