#pragma once

#include <cstdint>
#include <optional>

#include "shangyou/climbing/rules.hpp"
#include "shangyou/core/random.hpp"
#include "shangyou/core/visitor.hpp"

// The moves of the rules that lack `has_plain_moves`. Their code is compiled once and reached by a
// call, so that the games with plain moves pay one test for them and no more.

namespace shangyou::climbing {

// All that decides a seat's moves.
struct Situation {
  const Rules& rules;
  Hand hand;
  Move top{};  // the play to beat, or a pass for a lead
  bool single_must_be_highest = false;
  // For bots: leaves out plays that spend more wild cards, or higher ones, than their reading
  // needs. One is always left.
  bool thrifty = false;
};

using MoveVisitor = Visitor<Move>;

SHANGYOU_NOINLINE bool each_special_play(const Situation& at, MoveVisitor visit);
SHANGYOU_NOINLINE std::uint64_t count_special_plays(const Situation& at);
SHANGYOU_NOINLINE bool has_special_answer(const Rules& rules, Hand hand, const Move& top);

// The plays, and then the pass if it is allowed.
SHANGYOU_NOINLINE bool each_special_move(const Situation& at, MoveVisitor visit);
SHANGYOU_NOINLINE std::uint64_t count_special_moves(const Situation& at);
SHANGYOU_NOINLINE Move nth_special_move(const Situation& at, std::uint64_t index);
SHANGYOU_NOINLINE Move random_special_move(const Situation& at, Random& random);

// The cards as one play against `top`, where the plays are not plain.
SHANGYOU_NOINLINE std::optional<Move> special_reading(const Rules& rules, const Laid& laid,
                                                      const Move& top, bool goes_out);

}  // namespace shangyou::climbing
