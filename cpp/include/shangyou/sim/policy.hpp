#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>

#include "shangyou/core/random.hpp"
#include "shangyou/sim/run.hpp"

namespace shangyou {

// Where in a run a policy is asked for a move.
struct Occasion {
  const char* unit;  // "deal" or "match"
  std::uint64_t index;
  const Poll& poll;
};

// How a seat chooses. The two quick policies are built into the loops that play; any other is a
// function, which must look at the mover's view alone.
template <class State>
struct Policy {
  enum Kind : std::uint8_t { kRandom, kGreedy, kFunction };

  Kind kind = kRandom;
  std::function<typename State::Move(const State&, Word seed, const Occasion&)> choose{};
  bool needs_one_thread = false;
};

// One for each seat.
template <class State>
using Policies = std::span<const Policy<State>>;

// Fits a run to its policies, and returns the trials that a thread should take at a time.
template <class State>
std::uint64_t fit(Run& run, Policies<State> policies, std::uint64_t quick_batch) {
  if (std::ranges::any_of(policies, &Policy<State>::needs_one_thread)) run.threads = 1;
  return std::ranges::count(policies, Policy<State>::kFunction, &Policy<State>::kind) ? 1
                                                                                      : quick_batch;
}

}  // namespace shangyou
