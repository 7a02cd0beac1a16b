#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "shangyou/sim/engine.hpp"
#include "shangyou/sim/memory.hpp"

namespace shangyou {

// Where in a run a policy is asked for a move.
struct Occasion {
  const char* unit;  // "deal" or "match"
  std::uint64_t index;
  const Poll& poll;
};

// A view whose seat is to move, in the deal or match of this index.
template <class View>
struct Request {
  View view;
  std::uint64_t index;
};

// How a seat chooses. Besides the built-in policies there are two kinds of function: one of a
// state, which must look at the mover's view alone, and one of views with their history.
template <class State>
struct Policy {
  using Move = typename State::Move;
  using Requests = std::span<const Request<typename State::View>>;

  enum Kind : std::uint8_t { kRandom, kGreedy, kFunction, kExpert, kSearch, kViews };

  Kind kind = kRandom;
  std::function<Move(const State&, Word seed, const Occasion&)> choose{};
  bool needs_one_thread = false;
  std::shared_ptr<const net::Networks> networks{};  // an expert's, if not the built-in ones
  SearchLimits search{};
  // For kViews: a legal move for each request. With a `batch`, that many deals are played in step.
  std::function<std::vector<Move>(Requests, const char* unit)> choose_each{};
  std::uint64_t batch = 0;
  // A legal move before the first lead. Without this, the expert opens for a function.
  std::function<typename State::OpeningMove(const typename State::OpeningView&, const Occasion&)>
      open{};
};

// The one place where a policy becomes a move. The seat to move must have one.
template <Engine E>
typename E::State::Move choose_move(const Policy<typename E::State>& policy,
                                    const typename E::State& state, Random& random,
                                    const Occasion& occasion, const MemoryOf<E>& memory = {}) {
  using Kind = typename Policy<typename E::State>::Kind;
  if (policy.kind == Kind::kRandom) return state.random_move(random);
  if (policy.kind == Kind::kGreedy) return E::greedy_move(state);
  if (policy.kind == Kind::kExpert)
    return E::expert_move(state, memory.recall, policy.networks.get());
  const Word seed = random.next();  // for each of the others, as random seats' moves depend on it
  if (policy.kind == Kind::kFunction) return policy.choose(state, seed, occasion);
  const Request<typename E::View> request{memory.view(state, state.turn()), occasion.index};
  if (policy.kind == Kind::kViews) return policy.choose_each({&request, 1}, occasion.unit).front();
  return E::search_move(request.view, policy.search, seed, occasion.poll);
}

// One for each seat.
template <class State>
using Policies = std::span<const Policy<State>>;

template <class State>
bool any_is(Policies<State> policies, typename Policy<State>::Kind kind) {
  return std::ranges::count(policies, kind, &Policy<State>::kind);
}

template <class Needs, class State>
Needs memory_needs(Policies<State> policies) {
  return {.recall = any_is(policies, Policy<State>::kExpert),
          .history =
              any_is(policies, Policy<State>::kSearch) || any_is(policies, Policy<State>::kViews)};
}

// Fits a run to its policies, and returns the trials that a thread should take at a time.
template <class State>
std::uint64_t fit(Run& run, Policies<State> policies, std::uint64_t quick_batch) {
  using Kind = typename Policy<State>::Kind;
  for (const auto& policy : policies)
    if (policy.needs_one_thread || policy.batch) run.threads = 1;
  for (const Kind slow : {Kind::kFunction, Kind::kSearch, Kind::kViews})
    if (any_is(policies, slow)) return 1;
  return any_is(policies, Kind::kExpert) ? quick_batch / 8 + 1 : quick_batch;
}

}  // namespace shangyou
