#pragma once

#include "shangyou/climbing/state.hpp"
#include "shangyou/core/facts.hpp"

// What strategies and advice say of a state.

namespace shangyou::climbing {

StateFacts facts_of(const State& state);
// That each other seat could beat a play of the mover's, where it could.
StateFacts answers_to(const State& state, const Move& move);
std::string text_in(const State& state, const Move& move);

inline bool is_at_a_lead(const State& state) { return state.turns.leading(); }

}  // namespace shangyou::climbing
