#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <exception>
#include <functional>
#include <thread>

#include "shangyou/core/parallel.hpp"

// Long work without the GIL, and the way back to it.

namespace shangyou::bindings {

namespace py = pybind11;

// Makes a call that may wait for the GIL. Once Python is exiting, versions before 3.14 end a
// daemon thread that does so by unwinding its stack, which aborts the process if that reaches C++
// cleanup. The thread sleeps here instead, as it does in later versions.
template <class Call>
auto park_at_exit(Call call) {
  try {
    return call();
  } catch (...) {
    while (!std::current_exception())  // that unwinding is no C++ exception
      std::this_thread::sleep_for(std::chrono::hours(1));
    throw;
  }
}

// Runs `work` without the GIL. Its poll takes the GIL about every 20 ms, to raise Ctrl-C and to
// call `watch`, which may raise too.
void without_gil(const std::function<void(const Poll&)>& work,
                 const std::function<void()>& watch = {});

}  // namespace shangyou::bindings
