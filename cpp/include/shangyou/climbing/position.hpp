#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shangyou/climbing/seating.hpp"
#include "shangyou/climbing/state.hpp"
#include "shangyou/core/cards.hpp"
#include "shangyou/core/reason.hpp"

// The checked ways in: from text and loose facts to states and moves.

namespace shangyou::climbing {

inline constexpr std::string_view kRisingRanks = "3456789TJQKA2BR";

int rank_of(Card card);
Hand parse_hand(std::string_view text);  // suits are ignored
Notation notation_of(const Rules& rules);
Hand parse_hand(const Notation& notation, std::string_view text);
// A play's text may end in its reading, as in 4567B(straight:7) or 555B(trio_single).
struct WithReading {
  std::string_view cards;
  std::optional<Pattern> pattern{};
  std::optional<Card> top{};
};
WithReading split_reading(std::string_view text);
std::string_view without_reading(std::string_view text);
std::string with_reading(std::string_view cards, Pattern pattern, char top);
// Of two ways to take the cards, this takes the one that is a play from `hand` of the size that
// `top` asks for.
Laid parse_play(const Notation& notation, std::string_view text, const Rules& rules, Hand hand,
                const Move& top = {});
std::string to_text(Hand cards);
std::string to_text(const Move& move);  // with its reading, if that is `named`

struct Position {
  std::vector<Hand> hands{};
  std::int64_t turn = 0;
  Hand to_beat = 0;
  std::optional<std::int64_t> by{};
  std::vector<std::int64_t> passed{};
  std::optional<std::vector<std::int64_t>> finish_order{};
  std::int64_t bombs = 0;
  std::optional<Hand> played{};  // not counting `to_beat`
  Hand shown = 0;
  std::optional<Pattern> pattern{};  // of `to_beat`; by default, as a lead is read
  // With `spring`, the landlord's and the peasants' so far. By default the hands' sizes tell.
  std::optional<std::vector<std::int64_t>> plays{};
  std::optional<int> top_rank{};  // of the body of `to_beat`, where wild cards leave that open
  // With a `bomb_bonus`, the bombs that each seat has collected it for.
  std::optional<std::vector<std::int64_t>> bonuses{};

  Seating seating() const { return {turn, by, passed, finish_order}; }
};

// Both throw PositionError.
State make_state(const Rules& rules, const Position& position);
void check_hand(const Rules& rules, Hand hand);

// Takes `cards` out of those that the decks have `left`. Throws PositionError.
void take(const Rules& rules, Hand& left, Hand cards);

// The shortest description from which `make_state` rebuilds the state.
Position describe(const State& state);

// The play on the table, which is `named` if a lead of its cards would be read otherwise.
Move play_on_table(const PublicState& table);

// The cards as a play of this pattern, whether or not a lead would be read so.
std::optional<Move> as_pattern(Rules rules, Hand cards, Pattern pattern);
Pattern find_pattern(std::string_view name);  // throws Error

// A move outside any game, from its cards, the name of its pattern and the lowest rank of its body,
// which is by default the highest that fits. Throws IllegalMoveError.
Move move_of_pattern(const Laid& laid, std::string_view pattern,
                     std::optional<std::int64_t> rank = {});

// Under `must_answer`, and under `last_card`.
Reason why_no_pass(int seat, const Move& top);
Reason why_too_low(const Move& single);

// Why cards that `as_one_play` refuses are no play, as the rest of a sentence about them.
Reason why_no_play(const Rules& rules, Hand cards, const Move& top = {});

// The move that the seat to move makes, which holds `hand`.
std::optional<Move> find_move(const PublicState& table, Hand hand, const Laid& laid);
// Each of its moves that has just these cards.
std::vector<Move> readings_of(const PublicState& table, Hand hand, Hand cards);
// As `find_move`, but throws an IllegalMoveError that says which rule is broken.
Move read_move(const PublicState& table, Hand hand, const Laid& laid);
// The same, where the error calls the mover by this number.
Move read_move(const PublicState& table, Hand hand, const Laid& laid, int seat);

}  // namespace shangyou::climbing
