#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "shangyou/infer/memory.hpp"
#include "shangyou/sim/engine.hpp"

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

  enum Kind : std::uint8_t { kRandom, kGreedy, kFunction, kExpert, kSearch, kViews, kLevel };

  Kind kind = kRandom;
  std::function<Move(const State&, Word seed, const Occasion&)> choose{};
  bool needs_one_thread = false;
  std::shared_ptr<const net::Networks> networks{};  // if not the built-in ones
  SearchLimits search{};
  int lapses = 0;  // for kLevel; see Lapses
  // For kViews: a legal move for each request. With a `batch`, that many deals are played in step.
  std::function<std::vector<Move>(Requests, const char* unit)> choose_each{};
  std::uint64_t batch = 0;
  // A legal move before the first lead. Without this, the expert opens for a function.
  std::function<typename State::OpeningMove(const typename State::OpeningView&, const Occasion&)>
      open{};
};

// The move of the search policy or of a function of views, which are the two that read a whole
// view.
template <Engine E>
typename E::State::Move choose_for_view(const Policy<typename E::State>& policy,
                                        typename E::View view, Word seed,
                                        const Occasion& occasion) {
  if (policy.kind == policy.kSearch)
    return E::search_move(view, policy.search, seed, occasion.poll, policy.networks.get());
  const Request<typename E::View> request{std::move(view), occasion.index};
  return policy.choose_each({&request, 1}, occasion.unit).front();
}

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
  if (policy.kind == Kind::kLevel) {
    // A caller may give the same seed at every move.
    Random own(seed, typename E::View(state, state.turn()).hash());
    return static_cast<int>(own.below(kAlways)) < policy.lapses
               ? E::beginner_move(state)
               : E::expert_move(state, memory.recall, policy.networks.get());
  }
  return choose_for_view<E>(policy, memory.view(state, state.turn()), seed, occasion);
}

// The same for a viewer who is to move.
template <Engine E>
typename E::State::Move choose_move(const Policy<typename E::State>& policy, typename E::View view,
                                    Random& random, const Occasion& occasion) {
  if (policy.kind == policy.kSearch || policy.kind == policy.kViews)
    return choose_for_view<E>(policy, std::move(view), random.next(), occasion);
  const MemoryOf<E> memory(view, std::exchange(view.history, {}));
  Random any(0);  // a policy sees only the view, so any of its worlds will do
  return choose_move<E>(policy, typename E::Sampler(view).draw(any, occasion.poll), random,
                        occasion, memory);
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
  return {
      .recall = any_is(policies, Policy<State>::kExpert) || any_is(policies, Policy<State>::kLevel),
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
  return any_is(policies, Kind::kExpert) || any_is(policies, Kind::kLevel) ? quick_batch / 8 + 1
                                                                           : quick_batch;
}

}  // namespace shangyou
