#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>

#include "shangyou/sim/engine.hpp"

namespace shangyou {

// Where in a run a policy is asked for a move.
struct Occasion {
  const char* unit;  // "deal" or "match"
  std::uint64_t index;
  const Poll& poll;
};

// How a seat chooses. The quick policies are built in. Any other, such as a search or a learned
// one, is a function, which must look at the mover's view alone.
template <class State>
struct Policy {
  enum Kind : std::uint8_t { kRandom, kGreedy, kFunction };

  Kind kind = kRandom;
  std::function<typename State::Move(const State&, Word seed, const Occasion&)> choose{};
  bool needs_one_thread = false;
};

// The one place where a policy becomes a move. The seat to move must have one.
template <Engine E>
typename E::State::Move choose_move(const Policy<typename E::State>& policy,
                                    const typename E::State& state, Random& random,
                                    const Occasion& occasion) {
  using Kind = typename Policy<typename E::State>::Kind;
  switch (policy.kind) {
    case Kind::kRandom:
      return state.random_move(random);
    case Kind::kGreedy:
      return E::greedy_move(state);
    case Kind::kFunction:
      break;
  }
  return policy.choose(state, random.next(), occasion);
}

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
