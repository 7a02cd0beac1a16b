#pragma once

#include <cstdint>
#include <vector>

#include "shangyou/shengji/match.hpp"

// What a simulation reports of a round, and the simulation of whole matches.

namespace shangyou::shengji {

std::vector<Column> round_columns(const Rules& rules);
void report_round(const State& start, const State& state, int length, std::int32_t* row);

// Over all the rounds of a run of matches.
struct RoundTallies {
  Tally points, level_change;
};

std::vector<Column> match_columns();

// Match `index` is Match(rules, seed, index) with each seat's policy making its choices.
std::vector<Tally> simulate_matches(const Rules& rules, Policies<State> policies,
                                    std::uint64_t seed, Run& run, RoundTallies& rounds,
                                    const Poll& poll = {});

}  // namespace shangyou::shengji
