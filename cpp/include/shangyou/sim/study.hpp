#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shangyou/climbing/state.hpp"
#include "shangyou/shengji/state.hpp"

// What experiments ask of a game, under the same names for both engines:
//
//   patterns_of    the patterns that a hand can hold, each with its bit in `held_patterns`
//   deal_endgame   a position with `cards` in every hand and a seat to lead, if this deal gives
//   one.
//                  Throws Error for more cards than a deal gives.
//   mover_wins     whether the solver's value is a win for the side of the seat to move

namespace shangyou {

struct NamedPattern {
  std::string name;
  int bit;
};

namespace climbing {

std::vector<NamedPattern> patterns_of(const Rules& rules);
Word held_patterns(const State& state, int seat);
std::optional<State> deal_endgame(const Rules& rules, std::int64_t cards, Random& random);
inline bool mover_wins(const State&, std::int64_t value) { return value == 1; }

}  // namespace climbing

namespace shengji {

std::vector<NamedPattern> patterns_of(const Rules& rules);
Word held_patterns(const State& state, int seat);
std::optional<State> deal_endgame(const Rules& rules, std::int64_t cards, Random& random);
bool mover_wins(const State& state, std::int64_t value);

}  // namespace shengji
}  // namespace shangyou
