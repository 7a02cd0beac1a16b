#pragma once

#include "shangyou/core/facts.hpp"
#include "shangyou/shengji/state.hpp"

// What strategies and advice say of a state.

namespace shangyou::shengji {

StateFacts facts_of(const State& state);
// That each other seat could beat a play of the mover's, where it could.
StateFacts answers_to(const State& state, Move move);
std::string text_in(const State& state, Move move);

inline bool is_at_a_lead(const State& state) { return state.leading(); }

// A failed throw leaves the state that its unit would, but for these. So one strategy serves both.
inline State without_score(State state) {
  state.points = 0;
  state.shown = {};
  return state;
}

}  // namespace shangyou::shengji
