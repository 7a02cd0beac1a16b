#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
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
  MoveLog* log = nullptr;     // of that unit, if the run keeps one
  std::optional<int> seat{};  // the mover's at the table, if its state numbers them otherwise
  Crew* crew = nullptr;       // that may help to answer many requests
};

// A choice that the seat to move must make, in the deal or match of this index.
template <class State>
struct Request {
  const State* state;
  const Memory<typename State::View, typename State::Recall>* memory;
  std::uint64_t index;
  int seat;               // at the table, which a state may number otherwise
  bool is_guess = false;  // only the view is known, and the state is one of its worlds

  typename State::View view() const { return memory->view(*state, state->turn()); }
};

// The levels are opponents for people. The top one is the search policy. Each of the others is the
// expert, but makes a beginner's move instead in so many of `kLapseScale` moves; see `Lapses`.
inline constexpr int kLapseScale = 1000;

// How a seat chooses: by a built-in policy, or by the caller's own functions of its view.
template <class State>
struct Policy {
  using Move = typename State::Move;
  using Requests = std::span<const Request<State>>;

  enum Kind : std::uint8_t { kRandom, kGreedy, kExpert, kSearch, kLevel, kCallback };

  Kind kind = kRandom;
  std::shared_ptr<const net::Networks> networks{};  // if not the built-in ones
  SearchLimits search{};                            // for kSearch
  int lapses = 0;                                   // for kLevel

  // The rest are for kCallback. This gives a legal move for each request.
  std::function<std::vector<Move>(Requests, const PolicyContext&)> choose_each{};
  // A legal move before the first lead. Without this, the expert makes those.
  std::function<typename State::OpeningMove(const typename State::OpeningView&,
                                            const PolicyContext&)>
      open{};
  // The deals to play side by side, so that one call has many requests. With 0 each has one.
  std::uint64_t batch = 0;
  bool needs_one_thread = false;
  MemoryNeeds reads{.recall = false, .history = true, .tracks = 0};

  bool is_by_network() const { return kind == kExpert || kind == kLevel; }
  MemoryNeeds needs() const {
    if (kind == kCallback) return reads;
    return {.recall = is_by_network(), .history = kind == kSearch, .tracks = 0};
  }
};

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
  if (policy.kind == Kind::kSearch)
    return E::search_move(memory.view(state, state.turn()), policy.search, seed, context.poll,
                          policy.networks.get());
  const Request<typename E::State> request{&state, &memory, context.index,
                                           context.seat.value_or(state.turn())};
  return policy.choose_each({&request, 1}, context).front();
}

// The same for a viewer who is to move.
template <Engine E>
typename E::State::Move choose_move(const Policy<typename E::State>& policy, typename E::View view,
                                    Random& random, const PolicyContext& context) {
  if (policy.kind == policy.kSearch)
    return E::search_move(view, policy.search, random.next(), context.poll, policy.networks.get());
  MemoryOf<E> memory(view, std::exchange(view.history, {}));
  memory.facts = view.facts;
  Random any(0);  // a policy sees only the view, so any of its worlds will do
  const auto world = typename E::Sampler(view).draw(any, context.poll);
  if (policy.kind != policy.kCallback)
    return choose_move<E>(policy, world, random, context, memory);
  const Request<typename E::State> request{&world, &memory, context.index, view.seat, true};
  return policy.choose_each({&request, 1}, context).front();
}

// One for each seat.
template <class State>
using Policies = std::span<const Policy<State>>;

template <class State>
MemoryNeeds memory_needs(Policies<State> policies) {
  MemoryNeeds needs = kNoMemory;
  for (const auto& policy : policies) needs = needs | policy.needs();
  return needs;
}

// Limits a run to one thread if a policy needs that, and returns the trials that a thread should
// take at a time: `quick_batch` for the quickest policies, and fewer for slower ones.
template <class State>
std::uint64_t fit_to_policies(Run& run, Policies<State> policies, std::uint64_t quick_batch) {
  std::uint64_t batch = quick_batch;
  for (const auto& policy : policies) {
    if (policy.needs_one_thread) run.threads = 1;
    if (policy.is_by_network()) batch = std::min(batch, quick_batch / 8 + 1);
    if (policy.kind == policy.kSearch || policy.kind == policy.kCallback) batch = 1;
  }
  return batch;
}

}  // namespace shangyou
