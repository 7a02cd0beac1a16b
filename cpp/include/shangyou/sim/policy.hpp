#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "shangyou/sim/engine.hpp"

namespace shangyou {

// Where in a run a policy is asked for a move.
struct Occasion {
  const char* unit;  // "deal" or "match"
  std::uint64_t index;
  const Poll& poll;
};

// How a seat chooses. The quick policies are built in. Any other, such as a search, is a
// function, which must look at the mover's view alone.
template <class State>
struct Policy {
  enum Kind : std::uint8_t { kRandom, kGreedy, kFunction, kExpert };

  Kind kind = kRandom;
  std::function<typename State::Move(const State&, Word seed, const Occasion&)> choose{};
  bool needs_one_thread = false;
  std::shared_ptr<const net::Networks> networks{};  // an expert's, if not the built-in ones
};

// The one place where a policy becomes a move. The seat to move must have one.
template <Engine E>
typename E::State::Move choose_move(const Policy<typename E::State>& policy,
                                    const typename E::State& state, Random& random,
                                    const Occasion& occasion,
                                    const typename E::Recall& recall = {}) {
  using Kind = typename Policy<typename E::State>::Kind;
  switch (policy.kind) {
    case Kind::kRandom:
      return state.random_move(random);
    case Kind::kGreedy:
      return E::greedy_move(state);
    case Kind::kExpert:
      return E::expert_move(state, recall, policy.networks.get());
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
  const auto any = [&](auto kind) {
    return std::ranges::count(policies, kind, &Policy<State>::kind);
  };
  if (any(Policy<State>::kFunction)) return 1;
  return any(Policy<State>::kExpert) ? quick_batch / 8 + 1 : quick_batch;
}

}  // namespace shangyou
