#pragma once

#include <pybind11/pybind11.h>

#include <functional>

#include "shangyou/core/parallel.hpp"

// Long work beside Python: giving up the GIL, being stopped, and outliving the interpreter.

namespace shangyou::bindings {

namespace py = pybind11;

// Makes a call that may wait for the GIL, as any Python code may. Once Python is exiting, versions
// before 3.14 end a daemon thread that does so by unwinding its stack, and C++ cleanup would then
// free Python objects without the GIL, or abort. The thread sleeps here instead, as it does in
// later versions. What `call` itself owns is still cleaned up, so it should own no Python object.
// It may throw only a std::exception.
void park_at_exit(const std::function<void()>& call);

// What Python code returned. Getting it and dropping it both park at exit, which pybind11's own
// calls cannot: they own a tuple of the arguments.
class Returned : public py::handle {
 public:
  // `call` is one of Python's C API that gives a new reference. Throws what it raises.
  explicit Returned(const std::function<PyObject*()>& call);
  Returned(const Returned&) = delete;
  ~Returned();
};

Returned call_python(py::handle function);
Returned call_python(py::handle function, py::handle argument);

// Runs with the GIL, and may raise to stop the work.
using Watch = std::function<void()>;

// Raises if the event of an enclosing sy.cancel_on() is set.
void heed_cancellation();

// Runs `work` without the GIL, unless it is cancelled already. Its poll takes the GIL about every
// 20 ms, to heed Ctrl-C, cancellation and `watch`.
void without_gil(const std::function<void(const Poll&)>& work, const Watch& watch = {});

// The same poll for a loop that holds the GIL. It gives other threads a turn too.
Poll poll_with_gil(Watch watch = {});

// Holds the GIL within the work of `without_gil`, on the thread that called it. pybind11's guard
// would look the thread up in an interpreter that may be gone, and does not park.
class GilRetaken {
 public:
  GilRetaken();
  GilRetaken(const GilRetaken&) = delete;
  ~GilRetaken();
};

void bind_cancellation(py::module_& module);

}  // namespace shangyou::bindings
