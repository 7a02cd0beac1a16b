#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "shangyou/sim/deals.hpp"
#include "shangyou/sim/lockstep.hpp"
#include "shangyou/sim/policy.hpp"

namespace shangyou {

// Where the deals of a run start: `draw` gives each first state, and `history` led to all of them.
template <Engine E>
struct Source {
  typename E::Rules rules;
  std::function<typename E::State(Random&, const Poll&)> draw{};  // by default, a fresh deal
  decltype(E::View::history) history{};
  // In place of `draw`, for a deal whose opening the policies play.
  std::function<Outset<typename E::State>(Random&, const PolicyContext&)> open{};

  typename E::State operator()(Random& random, const Poll& poll) const {
    return draw ? draw(random, poll) : E::deal(rules, random);
  }
  Outset<typename E::State> start(Random& random, const PolicyContext& context) const {
    if (open) return open(random, context);
    return {(*this)(random, context.poll), history};
  }
};

// Makes a move, and notes it in the memory and in any log.
template <Engine E>
void make_move(typename E::State& state, const typename E::State::Move& move, MemoryOf<E>& memory,
               MoveLog* log) {
  memory.note(state, move);
  if (!log) return state.play(move);
  const auto before = state;
  state.play(move);
  E::log_play(*log, before, move, state);
  if (state.is_over())
    log->end_deal([&](int seat) { return state.won(seat); },
                  [&](int seat) { return state.payoff(seat); });
}

// Plays to the end with a policy for each seat, showing each move to `watch`. Returns their number.
template <Engine E, std::invocable<typename E::State::Move> Watch>
int play_out(typename E::State& state, Policies<typename E::State> policies, Random& random,
             const PolicyContext& context, Watch watch,
             const decltype(E::View::history)& history = {}) {
  int length = 0;
  for (MemoryOf<E> memory(state, history, memory_needs(policies)); !state.is_over(); ++length) {
    const auto move = choose_move<E>(policies[state.turn()], state, random, context, memory);
    watch(move);
    make_move<E>(state, move, memory, context.log);
  }
  return length;
}

// The same unwatched.
template <Engine E>
int play_out(typename E::State& state, Policies<typename E::State> policies, Random& random,
             const PolicyContext& context, const decltype(E::View::history)& history = {}) {
  if (!context.log && std::ranges::all_of(policies, [](const auto& policy) {
        return policy.kind == policy.kRandom;
      }))
    return E::play_randomly(state, random);
  return play_out<E>(state, policies, random, context, [](const auto&) {}, history);
}

// A deal for `play_in_lockstep`.
template <Engine E>
struct DealUnderWay {
  using State = typename E::State;

  Policies<State> policies;
  std::uint64_t index;
  MoveLog* log;
  Random random;
  State start, state;
  MemoryOf<E> memory;
  int length = 0;

  std::optional<int> advance(const Poll& poll) {
    while (!state.is_over() && !policies[state.turn()].batch)
      play(choose_move<E>(policies[state.turn()], state, random, {"deal", index, poll}, memory));
    return state.is_over() ? std::nullopt : std::optional(state.turn());
  }
  Request<State> request() const { return {&state, &memory, index, state.turn()}; }
  void answer(const typename State::Move& move) {
    random.next();  // as `choose_move` would have
    play(move);
  }
  void play(const typename State::Move& move) {
    make_move<E>(state, move, memory, log);
    ++length;
  }
};

// Deal `index` is drawn and played from the stream (seed, index) alone.
template <Engine E>
std::vector<Tally> simulate(const Source<E>& source, Policies<typename E::State> policies,
                            std::uint64_t seed, Run& run, const Poll& poll = {}) {
  run.columns = E::columns(source.rules);
  if (lockstep_size(policies)) {
    const auto start = [&](std::uint64_t index, const Poll& own_poll) {
      Random random(seed, index);
      MoveLog* log = run.log_of(index);
      const auto [state, history] = source.start(random, {"deal", index, own_poll, log});
      const MemoryOf<E> memory(state, history, memory_needs(policies));
      return DealUnderWay<E>{policies, index, log, random, state, state, memory};
    };
    return perform_in_lockstep(run, policies, "deal", poll, start,
                               [](const auto& deal, std::int32_t* row) {
                                 E::report(deal.start, deal.state, deal.length, row);
                               });
  }
  const std::uint64_t batch = fit_to_policies(run, policies, 64);
  return run.perform(batch, poll,
                     [&](std::uint64_t index, std::int32_t* row, const Poll& own_poll) {
                       Random random(seed, index);
                       const PolicyContext context{"deal", index, own_poll, run.log_of(index)};
                       const auto [start, history] = source.start(random, context);
                       auto state = start;
                       const int length = play_out<E>(state, policies, random, context, history);
                       E::report(start, state, length, row);
                     });
}

// The start and the moves of one deal of a run.
template <Engine E>
auto replay(const Source<E>& source, Policies<typename E::State> policies, std::uint64_t seed,
            std::uint64_t index, const Poll& poll = {}) {
  Random random(seed, index);
  const auto [start, history] = source.start(random, {"deal", index, poll});
  auto state = start;
  std::vector<typename E::State::Move> moves;
  play_out<E>(
      state, policies, random, {"deal", index, poll},
      [&](const auto& move) { moves.push_back(move); }, history);
  return std::pair(start, moves);
}

}  // namespace shangyou
