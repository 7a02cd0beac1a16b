// A clock that counts work. The compiler calls the hook in every basic block of the library, and a
// block passes for a nanosecond, so a time limit ends at the same point on every machine.

#include <chrono>
#include <cstdint>

namespace {
std::int64_t blocks = 0;  // the sweep has one thread
}

extern "C" void __sanitizer_cov_trace_pc() { ++blocks; }

// This takes the place of the standard library's.
std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept {
  return time_point(nanoseconds(blocks));
}
