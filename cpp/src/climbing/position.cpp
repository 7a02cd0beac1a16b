#include "shangyou/climbing/position.hpp"

#include <algorithm>

#include "shangyou/climbing/deal.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

constexpr int kMostBombs = 14;  // thirteen fours and the rocket

void set_cards(State& state, const Position& position) {
  const Rules& rules = state.rules;
  if (position.hands.size() != rules.players)
    throw PositionError("one_for_each_seat",
                        "the game has {players} players, but {given} {argument} were given",
                        state.players(), position.hands.size(), "hands");
  Hand left = rules.deck();
  for (int seat = 0; seat < state.players(); ++seat) {
    const Hand hand = state.hands[seat] = position.hands[seat];
    check_hand(rules, hand);
    take(rules, left, hand);
    if (hand) state.turns.live |= seat_bit(seat);
  }
  if (!state.turns.live) throw PositionError("all_hands_empty", "every hand is empty");
  take(rules, left, position.to_beat);
  state.played = position.played.value_or(left);
  take(rules, left, state.played);
  state.played += position.to_beat;

  state.shown = position.shown;
  if (state.shown && (rules.deal != DealRule::kLandlord || size(state.shown) > kLandlordExtra ||
                      !contains(state.hands[0], state.shown)))
    throw PositionError("bad_shown",
                        "shown must be at most three cards of a Dou Dizhu landlord's hand");
  const int most_bombs = rules.plays_sets() ? 0 : kMostBombs;
  if (position.bombs < 0 || position.bombs > most_bombs)
    throw PositionError(out_of_range("bombs", position.bombs, 0, most_bombs));
  state.bombs = static_cast<std::uint8_t>(position.bombs);
}

std::vector<std::int64_t> empty_seats(const State& state) {
  std::vector<std::int64_t> seats;
  for (int seat = 0; seat < state.players(); ++seat)
    if (!state.hands[seat]) seats.push_back(seat);
  return seats;
}

void set_finish_order(State& state, const Position& position) {
  const auto empty = empty_seats(state);
  if (!state.rules.play_on && empty.size() > 1)
    throw PositionError("two_hands_empty",
                        "two hands are empty, but the game ends when the first seat goes out");
  auto order = position.finish_order.value_or(empty);
  if (state.rules.play_on && order.size() == state.rules.players &&
      popcount(state.turns.live) == 1 && order.back() == countr_zero(state.turns.live))
    order.pop_back();  // the seat that is left may be listed last
  if (order.size() != empty.size() ||
      !std::is_permutation(order.begin(), order.end(), empty.begin()))
    throw PositionError("bad_finish_order",
                        "finish_order must list each seat with no cards once: [{seats}]", empty);
  for (const auto seat : order) state.order[state.finished++] = static_cast<std::uint8_t>(seat);
  state.end_if_decided();
}

int previous_seat(Seats seats, int seat) {
  const Word before = seats & (bit(seat) - 1);
  return highest_index(before ? before : seats);
}

// The live seats strictly between the maker of the play and the seat to move.
Seats seats_between(const Turns& turns) {
  Seats between = 0;
  for (int seat = next_seat(turns.live, turns.by); seat != turns.turn;
       seat = next_seat(turns.live, seat))
    between |= seat_bit(seat);
  return between;
}

// The cards on the table, as their maker would have led them.
std::optional<Move> as_led(const State& state, Hand cards) {
  return as_one_play(state.rules, cards, {}, !state.hands[state.turns.by]);
}

Move read_top(const State& state, const Position& position) {
  const auto led = as_led(state, position.to_beat);
  const std::string text = to_text(position.to_beat);
  if (!led)
    throw PositionError(
        why_no_play(state.rules, position.to_beat).after("{argument} {cards} ", "to_beat", text));
  if (!position.pattern) return *led;
  const auto named = as_pattern(state.rules, position.to_beat, *position.pattern);
  if (!named || (state.hands[state.turns.by] && state.rules.is_last_only(named->pattern)))
    throw PositionError("not_that_pattern",
                        "to_beat {cards} cannot have been played as a {pattern}", text,
                        kPatternNames[*position.pattern]);
  return *named;
}

// A side with all its cards has not played. A landlord who has lost only those on the table has
// played once, and any other is taken to have played more often.
std::array<std::uint8_t, 2> implied_plays(const State& state) {
  std::array<std::uint8_t, 2> plays{};
  if (!state.rules.spring) return plays;
  for (int seat = 0; seat < state.players(); ++seat) {
    const int gone = hand_size(state.rules, seat) - size(state.hands[seat]);
    const int on_table = seat == state.turns.by ? size(state.turns.top.cards) : 0;
    if (gone || on_table) plays[seat > 0] = seat || gone == on_table ? 1 : 2;
  }
  return plays;
}

void set_plays(State& state, const Position& position) {
  state.plays = implied_plays(state);
  if (!position.plays) return;
  if (!state.rules.spring)
    throw PositionError("needs_option", "{argument} are counted only with {option}=True", "plays",
                        "spring");
  if (position.plays->size() != 2 || std::ranges::min(*position.plays) < 0)
    throw PositionError("bad_argument",
                        "{argument} must be two counts: the landlord's, and the peasants' together",
                        "plays");
  for (const int side : {0, 1})
    state.plays[side] = static_cast<std::uint8_t>(
        std::min<std::int64_t>((*position.plays)[side], State::kPlaysCounted[side]));
  if (!state.turns.leading() && !state.plays[state.turns.by > 0])
    throw PositionError("bad_argument", "{argument} must count the play to_beat", "plays");
}

void set_trick(State& state, const Position& position) {
  Turns& turns = state.turns;
  turns.by = position.by ? checked_seat("by", *position.by, state.players())
                         : previous_seat(turns.live, turns.turn);
  turns.top = read_top(state, position);
  if (turns.by == turns.turn)
    throw PositionError("beats_itself", "a seat cannot have to beat its own play");
  if (!state.hands[turns.by] && !state.rules.must_beat)
    throw PositionError(
        "maker_is_out",
        "seat {seat} is out, so nobody has to beat its play unless after_out is must_beat",
        turns.by);
  const Seats between = seats_between(turns);
  Seats passed = between;
  for (const auto seat : position.passed)
    passed |= seat_bit(checked_seat("passed", seat, state.players()));
  if (passed & (seat_bit(turns.turn) | seat_bit(turns.by) | ~turns.live))
    throw PositionError(
        "bad_passed",
        "passed cannot name the seat to move, the maker of the play or a seat that is out");
  if (state.rules.pass_locks)
    turns.locked = passed;
  else if (passed != between)
    throw PositionError("passed_too_early",
                        "passed names seat {seat}, which has not had a turn since the play to "
                        "beat; an earlier pass counts only with pass_locks=True",
                        countr_zero(Word{passed} & ~Word{between}));
}

void set_turns(State& state, const Position& position) {
  if (!state.hands[state.turn()])
    throw PositionError("mover_is_out", "it cannot be the turn of seat {seat}, which has no cards",
                        state.turn());
  if (position.to_beat)
    set_trick(state, position);
  else if (position.by || !position.passed.empty())
    throw PositionError("needs_to_beat", "by and passed need a play to_beat");
  else if (position.pattern)
    throw PositionError("needs_to_beat", "pattern needs a play to_beat");
}

}  // namespace

void take(const Rules& rules, Hand& left, Hand cards) {
  if (const Hand excess = without(cards, left)) {
    const int rank = lowest_rank(excess), held = count(rules.deck(), rank);
    throw PositionError("too_many_copies",
                        "too many cards of rank {card}: {given}, where the game has {most}",
                        to_text(only(rank)), held + count(excess, rank), held);
  }
  left -= cards;
}

void check_hand(const Rules& rules, Hand hand) {
  Hand left = rules.deck();
  take(rules, left, hand);
  if (rules.ends_on_three() && hand && !count(hand, 0))
    throw PositionError("no_three", "the hand {cards} has no 3, and a Puke hand must end on one",
                        to_text(hand));
}

State make_state(const Rules& rules, const Position& position) {
  State state;
  state.rules = rules;
  set_cards(state, position);
  state.turns.turn = checked_seat("turn", position.turn, state.players());
  set_finish_order(state, position);
  if (!state.is_over()) set_turns(state, position);
  set_plays(state, position);
  return state;
}

Position describe(const State& state) {
  const Turns& turns = state.turns;
  Position position{.hands = {state.hands.begin(), state.hands.begin() + state.players()},
                    .turn = turns.turn,
                    .to_beat = turns.top.cards,
                    .bombs = state.bombs,
                    .shown = state.shown};
  Hand unseen = state.rules.deck() - state.played;
  for (const Hand hand : position.hands) unseen -= hand;
  if (unseen) position.played = state.played - turns.top.cards;
  if (!turns.leading()) {
    position.by = turns.by;
    if (as_led(state, turns.top.cards) != turns.top) position.pattern = turns.top.pattern;
    for (unsigned seats = turns.locked & ~seats_between(turns); seats; seats &= seats - 1)
      position.passed.push_back(countr_zero(seats));
  }
  if (state.plays != implied_plays(state))
    position.plays.emplace(state.plays.begin(), state.plays.end());
  if (state.finished > 1)
    position.finish_order.emplace(state.order.begin(), state.order.begin() + state.finished);
  return position;
}

}  // namespace shangyou::climbing
