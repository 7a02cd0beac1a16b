#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "shangyou/climbing/race.hpp"
#include "shangyou/core/errors.hpp"

// The checked way from loose facts about the seats to a race. Each step throws PositionError.

namespace shangyou::climbing {

struct Seating {
  std::int64_t turn = 0;
  std::optional<std::int64_t> by{};
  std::vector<std::int64_t> passed{};
  std::optional<std::vector<std::int64_t>> finish_order{};
};

inline void require_one_for_each_seat(int players, std::size_t given, const char* argument) {
  if (static_cast<int>(given) != players)
    throw PositionError("one_for_each_seat",
                        "the game has {players} players, but {given} {argument} were given",
                        players, given, argument);
}

// The race must know which seats have cards.
template <class Move>
void set_finish_order(Race<Move>& race, const Rules& rules, const Seating& seating) {
  if (!race.turns.live) throw PositionError("all_hands_empty", "every hand is empty");
  race.turns.turn = checked_seat("turn", seating.turn, rules.players);
  std::vector<std::int64_t> empty;
  for (int seat = 0; seat < rules.players; ++seat)
    if (!(race.turns.live & seat_bit(seat))) empty.push_back(seat);
  if (!rules.play_on && empty.size() > 1)
    throw PositionError("two_hands_empty",
                        "two hands are empty, but the game ends when the first seat goes out");
  auto order = seating.finish_order.value_or(empty);
  // The seats that are left at the end may be listed last, from the lowest up.
  if (rules.play_on && order.size() == rules.players && race.has_one_side_left(rules))
    for (Word left = race.turns.live; left && order.back() == highest_index(left); order.pop_back())
      left -= bit(order.back());
  if (!std::ranges::is_permutation(order, empty))
    throw PositionError("bad_finish_order",
                        "finish_order must list each seat with no cards once: [{seats}]", empty);
  for (const auto seat : order) race.order[race.finished++] = static_cast<std::uint8_t>(seat);
  race.end_if_decided(rules);
}

// Next, unless that ended the race: who made the play on the table, if there is one.
template <class Move>
void set_maker(BasicTurns<Move>& turns, const Rules& rules, const Seating& seating, bool has_play) {
  if (!(turns.live & seat_bit(turns.turn)))
    throw PositionError("mover_is_out", "it cannot be the turn of seat {seat}, which has no cards",
                        turns.turn);
  if (!has_play) {
    if (seating.by || !seating.passed.empty())
      throw PositionError("needs_to_beat", "by and passed need a play to_beat");
    return;
  }
  const Word before = turns.live & (bit(turns.turn) - 1);
  turns.by = seating.by ? checked_seat("by", *seating.by, rules.players)
                        : highest_index(before ? before : turns.live);
}

// Last, once that play is on the table: who has passed since.
template <class Move>
void set_passes(BasicTurns<Move>& turns, const Rules& rules, const Seating& seating) {
  if (turns.by == turns.turn)
    throw PositionError("beats_itself", "a seat cannot have to beat its own play");
  if (!(turns.live & seat_bit(turns.by)) && !rules.must_beat)
    throw PositionError(
        "maker_is_out",
        "seat {seat} is out, so nobody has to beat its play unless after_out is must_beat",
        turns.by);
  const Seats between = turns.passed_since_top();
  Seats passed = between;
  for (const auto seat : seating.passed)
    passed |= seat_bit(checked_seat("passed", seat, rules.players));
  if (passed & (seat_bit(turns.turn) | seat_bit(turns.by) | ~turns.live))
    throw PositionError(
        "bad_passed",
        "passed cannot name the seat to move, the maker of the play or a seat that is out");
  if (rules.pass_locks)
    turns.locked = passed;
  else if (passed != between)
    throw PositionError("passed_too_early",
                        "passed names seat {seat}, which has not had a turn since the play to "
                        "beat; an earlier pass counts only with pass_locks=True",
                        countr_zero(Word{passed} & ~Word{between}));
}

// The shortest description from which those steps rebuild the race.
template <class Move>
Seating seating_of(const Race<Move>& race) {
  const auto& turns = race.turns;
  Seating seating{.turn = turns.turn};
  if (!turns.leading()) seating.by = turns.by;
  for (unsigned seats = turns.locked & ~turns.passed_since_top(); seats; seats &= seats - 1)
    seating.passed.push_back(countr_zero(seats));
  if (race.finished > 1)
    seating.finish_order.emplace(race.order.begin(), race.order.begin() + race.finished);
  return seating;
}

}  // namespace shangyou::climbing
