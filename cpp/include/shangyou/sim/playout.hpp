#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "shangyou/sim/deals.hpp"
#include "shangyou/sim/policy.hpp"

namespace shangyou {

// Plays to the end with a policy for each seat, showing each move to `watch`. Returns their number.
template <Engine E, class Watch>
int play_out(typename E::State& state, Policies<typename E::State> policies, Random& random,
             const Occasion& occasion, Watch watch) {
  int length = 0;
  typename E::Recall recall(state);
  for (; !state.is_over(); ++length) {
    const auto move = choose_move<E>(policies[state.turn()], state, random, occasion, recall);
    watch(move);
    recall.note(state, move);
    state.play(move);
  }
  return length;
}

// The same unwatched.
template <Engine E>
int play_out(typename E::State& state, Policies<typename E::State> policies, Random& random,
             const Occasion& occasion) {
  if (std::ranges::all_of(policies,
                          [](const auto& policy) { return policy.kind == policy.kRandom; }))
    return E::play_randomly(state, random);
  return play_out<E>(state, policies, random, occasion, [](const auto&) {});
}

// Deal `index` is dealt and played from the stream (seed, index) alone, by `deals` if given.
template <Engine E>
std::vector<Tally> simulate(const typename E::Rules& rules, Policies<typename E::State> policies,
                            std::uint64_t seed, Run& run, const Poll& poll = {},
                            const Deals<E>* deals = nullptr) {
  const std::uint64_t batch = fit(run, policies, 64);
  run.columns = E::columns(rules);
  return run.perform(
      batch, poll, [&](std::uint64_t index, std::int32_t* row, const Poll& own_poll) {
        Random random(seed, index);
        auto state = deals ? (*deals)(random, own_poll) : E::deal(rules, random);
        const int length = play_out<E>(state, policies, random, {"deal", index, own_poll});
        E::report(state, length, row);
      });
}

// The start and the moves of one deal of a run.
template <Engine E>
auto replay(const typename E::Rules& rules, Policies<typename E::State> policies,
            std::uint64_t seed, std::uint64_t index, const Poll& poll = {},
            const Deals<E>* deals = nullptr) {
  Random random(seed, index);
  const auto start = deals ? (*deals)(random, poll) : E::deal(rules, random);
  auto state = start;
  std::vector<typename E::State::Move> moves;
  play_out<E>(state, policies, random, {"deal", index, poll},
              [&](const auto& move) { moves.push_back(move); });
  return std::pair(start, moves);
}

}  // namespace shangyou
