#pragma once

#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "draws.hpp"
#include "shangyou/search/plain.hpp"
#include "shangyou/search/solver.hpp"

namespace shangyou::testing {

// Nothing, if the position is too large for the plain search.
template <Goal G>
std::optional<int> affordable_plain_value(const G& goal, const typename G::State& state) {
  Budget budget({.nodes = 30'000});
  const Poll poll;
  Meter meter(budget, poll);
  try {
    return plain_value(goal, state, meter);
  } catch (const LimitReached&) {
    return std::nullopt;
  }
}

// Mostly so low that small positions take the paths of large ones.
inline Thresholds any_thresholds(Random& random) {
  if (random.one_in(4)) return {};
  return {.cards_for_widening = one_of(random, {0, 0, 10, 20}),
          .moves_at_once = one_of(random, {1, 2, 5, 512}),
          .polls_before_threads = 0,
          .largest_bucket = one_of(random, {2, 4, 1024}),
          .polls_before_subteams = 0};
}

// Best play must keep the value to the end.
template <class Search>
void check_line(Search& solver, const typename Search::Goal& goal, typename Search::State state,
                int value) {
  Budget ample;
  const int score = solver.score(goal, state, ample).low;
  for (const auto& move : solver.line(goal, state, score, 1000, ample)) state.play(move);
  CHECK(goal.value(goal.range(state)) == Bounds{value, value});
}

// Compares an engine's solver with the plain search on SHANGYOU_POSITIONS positions, each for all
// of its goals. `Cases` supplies the Prover, and draws the rules, positions and goals.
//
// A solver stays warm over a round of positions under the same rules, many of them a move on from
// the last, so that its tables are hit. Round i depends only on SHANGYOU_SEED and i.
template <class Cases>
void compare_solver_with_plain_search(std::uint64_t usual_positions, unsigned withheld = 0) {
  const std::uint64_t wanted = from_environment("SHANGYOU_POSITIONS", usual_positions);
  std::uint64_t positions = 0, values = 0, skipped = 0, wrong = 0;
  for (std::uint64_t round = 0; positions < wanted; ++round) {
    Random random(seed(), round);
    const auto rules = Cases::rules(random);
    const auto memory = one_of<std::size_t>(random, {1 << 12, 1 << 16, 1 << 20, 1 << 26});
    const int threads = random.one_in(50) ? 2 : 1;
    Thresholds thresholds = any_thresholds(random);
    thresholds.withheld_assumptions = withheld;
    Solver<typename Cases::Prover> solver(rules, memory, threads, thresholds);
    auto state = Cases::position(rules, random);

    for (int left = one_of(random, {1, 4, 16, 64}); left-- && positions < wanted;) {
      const std::uint64_t values_before = values;
      for (const auto& goal : Cases::goals(rules)) {
        if (goal.decided(state)) continue;
        const auto expected = affordable_plain_value(goal, state);
        if (!expected) {
          ++skipped;
          break;
        }
        // A search that is cut short must give true bounds, and leave the tables sound.
        Budget scant({.nodes = random.one_in(4) ? random.below(20) : 0}), ample;
        const Bounds rough = goal.value(solver.score(goal, state, scant));
        const Bounds found = goal.value(solver.score(goal, state, ample));
        ++values;
        if (withheld) check_line(solver, goal, state, *expected);
        if (found == Bounds{*expected, *expected} && rough.low <= *expected &&
            *expected <= rough.high)
          continue;
        FAIL_CHECK(Cases::describe(state, goal)
                   << "\n  plain " << *expected << ", solver " << found.low << ".." << found.high
                   << ", cut short " << rough.low << ".." << rough.high << "; seed " << seed()
                   << ", round " << round << ", memory " << memory << ", threads " << threads);
        REQUIRE_MESSAGE(++wrong < 10, "stopped after " << positions << " positions");
      }
      positions += values != values_before;
      state.play(state.random_move(random));
      if (state.is_over() || !random.one_in(3)) state = Cases::position(rules, random);
    }
  }
  MESSAGE("compared " << values << " values in " << positions << " positions; " << skipped
                      << " searches were too large for the plain search");
  CHECK(wrong == 0);
}

// The same with each assumption withheld in turn, with all but the first, and with all.
template <class Cases>
void compare_without_assumptions(std::uint64_t usual_positions, unsigned every_assumption) {
  std::vector<unsigned> choices = {every_assumption - 1, every_assumption};
  for (unsigned one = 1; one < every_assumption; one *= 2) choices.push_back(one);
  for (const unsigned withheld : choices) {
    INFO("assumptions withheld: ", withheld);
    compare_solver_with_plain_search<Cases>(usual_positions, withheld);
  }
}

}  // namespace shangyou::testing
