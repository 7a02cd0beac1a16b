#pragma once

#include "shangyou/climbing/special_moves.hpp"

// The plays of a game in which each trio takes any two other cards, as in Pao De Kuai. Trios that
// empty the hand may take fewer, and are then *short*. Plays are listed by pattern (single, pair,
// trio_two, straight, pair_chain, plane_twos, bomb), then by length, rank and kickers.

namespace shangyou::climbing {

class TwoKickerPlays {
 public:
  // It refers to the situation.
  explicit TwoKickerPlays(const Situation& at) : at_(at), held_(size(at.hand)) {}

  bool each(MoveVisitor visit) const;
  std::uint64_t count() const;
  Move nth(std::uint64_t index) const;  // a pass past the last

  // Uniform over the plays, and the pass if it is allowed. A forced move draws nothing.
  Move random_move(Random& random) const;

  static bool can_beat(const Rules& rules, Hand hand, const Move& top);
  // Cards that fit several bodies are read by the longest, and then the highest.
  static std::optional<Move> read(const Rules& rules, Hand cards, const Move& top, bool goes_out);

 private:
  template <class Visit>
  bool each_type(Visit visit) const;
  template <class Visit>
  bool each_group_of(const PlayType& type, Visit visit) const;
  int count_of(const PlayType& type) const;
  Move nth_of(const PlayType& type, int index) const;
  template <class Visit>
  bool each_group_with_kickers(const Move& body, Visit& visit) const;

  const Situation& at_;
  int held_;
};

}  // namespace shangyou::climbing
