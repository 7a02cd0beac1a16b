#include "shangyou/guandan/position.hpp"

namespace shangyou::guandan {
namespace {

// For cards that are no lead as they were laid.
Reason why_no_play(const Laid& laid, int level) {
  if (!as_one_play(laid.cards, level))
    return Reason("no_pattern", "is no pattern").after("{cards} ", to_text(laid.cards));
  return Reason("not_that_pattern", "{cards} cannot be played here as a {pattern}{}",
                to_text(laid.cards), kPatternNames[*laid.pattern],
                laid.top_rank ? concat(" of the rank ", kRankLetters[*laid.top_rank]) : "");
}

Reason why_no_answer(const Move& play, const Move& top) {
  if (top.pattern == kRocket) return Reason("rocket_is_highest", "nothing beats the rocket");
  if (play.tier() < top.tier())
    return Reason(
        "needs_stronger_bomb",
        "bombs rise from four cards to five, a straight flush, six or more, and the rocket");
  if (play.pattern != top.pattern)
    return Reason("wrong_pattern", "a {pattern} cannot answer a {expected}",
                  kPatternNames[play.pattern], kPatternNames[top.pattern]);
  return Reason("not_higher", "it is not higher");
}

}  // namespace

State make_state(const Rules& rules, const Position& position) {
  State state;
  state.rules = rules;
  state.level = static_cast<std::uint8_t>(position.level);
  climbing::require_one_for_each_seat(kPlayers, position.hands.size(), "hands");
  Cards left = kDeck;
  for (int seat = 0; seat < kPlayers; ++seat) {
    take(left, state.hands[seat] = position.hands[seat]);
    if (state.hands[seat]) state.turns.live |= seat_bit(seat);
  }
  const Cards on_table = position.to_beat.cards;
  take(left, on_table);
  state.played = position.played.value_or(left);
  take(left, state.played);
  state.played += on_table;

  set_finish_order(state, kRace, position.seating);
  if (state.is_over()) return state;
  set_maker(state.turns, kRace, position.seating, bool(on_table));
  if (!on_table) return state;
  const auto top = as_one_play(position.to_beat, state.level);
  if (!top)
    throw PositionError(why_no_play(position.to_beat, state.level).after("{argument} ", "to_beat"));
  state.turns.top = *top;
  set_passes(state.turns, kRace, position.seating);
  return state;
}

Position describe(const State& state) {
  Position position{{state.hands.begin(), state.hands.end()}, state.level, seating_of(state)};
  if (!state.turns.leading()) position.to_beat = Laid(state.turns.top);
  Cards unseen = kDeck - state.played;
  for (const Cards hand : state.hands) unseen -= hand;
  if (unseen) position.played = state.played - state.turns.top.cards;
  return position;
}

Move move_of_reading(const Laid& laid) {
  if (!laid.cards) return {};
  for (int level = 0; level <= kAce; ++level)
    if (const auto play = as_one_play(laid, level)) return *play;
  throw IllegalMoveError(why_no_play(laid, 0));
}

std::optional<Move> find_move(const PublicState& table, Cards hand, const Laid& laid) {
  if (table.is_over() || !hand.contains(laid.cards)) return std::nullopt;
  if (!laid.cards) return table.turns.leading() ? std::nullopt : std::optional(Move());
  return as_one_play(laid, table.level, table.turns.top);
}

Move read_move(const PublicState& table, Cards hand, const Laid& laid) {
  if (const auto move = find_move(table, hand, laid)) return *move;
  if (table.is_over()) throw IllegalMoveError("game_over", "the game is over");
  if (!laid.cards)
    throw IllegalMoveError("must_lead", "seat {seat} leads and may not pass", table.turn());
  if (!hand.contains(laid.cards))
    throw IllegalMoveError("not_held", "seat {seat} does not hold {}: it lacks {cards}",
                           table.turn(), to_text(laid.cards), to_text(laid.cards.without(hand)));
  const auto play = as_one_play(laid, table.level);
  if (!play) throw IllegalMoveError(why_no_play(laid, table.level));
  const Move top = play_on_table(table);
  throw IllegalMoveError(
      why_no_answer(*play, top)
          .after("{cards} does not beat {to_beat}: ", to_text(*play), to_text(top)));
}

}  // namespace shangyou::guandan
