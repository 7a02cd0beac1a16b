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

// Where a policy is asked for a move, so that an error can name the place, and how to stop it.
struct PolicyContext {
  const char* unit;     // "deal", "match" or "table"
  std::uint64_t index;  // of that unit in its run
  const Poll& poll;
};

// A view whose seat is to move, in the deal or match of this index.
template <class View>
struct Request {
  View view;
  std::uint64_t index;
};

// The levels are opponents for people. The top one is the search policy. Each of the others is the
// expert, but makes a beginner's move instead in so many of `kLapseScale` moves; see `Lapses`.
inline constexpr int kLapseScale = 1000;

// How a seat chooses: by a built-in policy, or by the caller's own functions of its view.
template <class State>
struct Policy {
  using Move = typename State::Move;
  using Requests = std::span<const Request<typename State::View>>;

  enum Kind : std::uint8_t { kRandom, kGreedy, kExpert, kSearch, kLevel, kCallback };

  Kind kind = kRandom;
  std::shared_ptr<const net::Networks> networks{};  // if not the built-in ones
  SearchLimits search{};                            // for kSearch
  int lapses = 0;                                   // for kLevel

  // The rest are for kCallback. This gives a legal move for each request.
  std::function<std::vector<Move>(Requests, const char* unit)> choose_each{};
  // A legal move before the first lead. Without this, the expert makes those.
  std::function<typename State::OpeningMove(const typename State::OpeningView&,
                                            const PolicyContext&)>
      open{};
  // The deals to play side by side, so that one call has many requests. With 0 each has one.
  std::uint64_t batch = 0;
  bool needs_one_thread = false;
};

// The move of the search policy or of a callback, which are the two that read a whole
// view.
template <Engine E>
typename E::State::Move choose_for_view(const Policy<typename E::State>& policy,
                                        typename E::View view, Word seed,
                                        const PolicyContext& context) {
  if (policy.kind == policy.kSearch)
    return E::search_move(view, policy.search, seed, context.poll, policy.networks.get());
  const Request<typename E::View> request{std::move(view), context.index};
  return policy.choose_each({&request, 1}, context.unit).front();
}

// The one place where a policy becomes a move. The seat to move must have one.
template <Engine E>
typename E::State::Move choose_move(const Policy<typename E::State>& policy,
                                    const typename E::State& state, Random& random,
                                    const PolicyContext& context, const MemoryOf<E>& memory = {}) {
  using Kind = typename Policy<typename E::State>::Kind;
  if (policy.kind == Kind::kRandom) return state.random_move(random);
  if (policy.kind == Kind::kGreedy) return E::greedy_move(state);
  if (policy.kind == Kind::kExpert)
    return E::expert_move(state, memory.recall, policy.networks.get());
  // Even a callback draws a seed, since the moves of random seats depend on the stream's place.
  const Word seed = random.next();
  if (policy.kind == Kind::kLevel) {
    // A caller may give the same seed at every move.
    Random own(seed, typename E::View(state, state.turn()).hash());
    return static_cast<int>(own.below(kLapseScale)) < policy.lapses
               ? E::beginner_move(state)
               : E::expert_move(state, memory.recall, policy.networks.get());
  }
  return choose_for_view<E>(policy, memory.view(state, state.turn()), seed, context);
}

// The same for a viewer who is to move.
template <Engine E>
typename E::State::Move choose_move(const Policy<typename E::State>& policy, typename E::View view,
                                    Random& random, const PolicyContext& context) {
  if (policy.kind == policy.kSearch || policy.kind == policy.kCallback)
    return choose_for_view<E>(policy, std::move(view), random.next(), context);
  const MemoryOf<E> memory(view, std::exchange(view.history, {}));
  Random any(0);  // a policy sees only the view, so any of its worlds will do
  return choose_move<E>(policy, typename E::Sampler(view).draw(any, context.poll), random, context,
                        memory);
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
          any_is(policies, Policy<State>::kSearch) || any_is(policies, Policy<State>::kCallback)};
}

// Limits a run to one thread if a policy needs that, and returns the trials that a thread should
// take at a time: `quick_batch` for the quickest policies, and fewer for slower ones.
template <class State>
std::uint64_t fit_to_policies(Run& run, Policies<State> policies, std::uint64_t quick_batch) {
  using Kind = typename Policy<State>::Kind;
  for (const auto& policy : policies)
    if (policy.needs_one_thread || policy.batch) run.threads = 1;
  for (const Kind slow : {Kind::kSearch, Kind::kCallback})
    if (any_is(policies, slow)) return 1;
  return any_is(policies, Kind::kExpert) || any_is(policies, Kind::kLevel) ? quick_batch / 8 + 1
                                                                           : quick_batch;
}

}  // namespace shangyou
