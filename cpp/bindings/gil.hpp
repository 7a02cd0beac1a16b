#pragma once

#include <chrono>
#include <exception>
#include <thread>

namespace shangyou::bindings {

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

}  // namespace shangyou::bindings
