#include "shangyou/climbing/position.hpp"

#include <algorithm>

#include "shangyou/climbing/deal.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

constexpr int kMostBombs = 14;  // in a deck: thirteen fours and the rocket

void set_cards(State& state, const Position& position) {
  const Rules& rules = state.rules;
  require_one_for_each_seat(rules.players, position.hands.size(), "hands");
  Hand left = rules.deck();
  for (int seat = 0; seat < state.players(); ++seat) {
    const Hand hand = state.hands[seat] = position.hands[seat];
    check_hand(rules, hand);
    take(rules, left, hand);
    if (hand) state.turns.live |= seat_bit(seat);
    if (rules.last_card && size(hand) == 1) state.turns.on_last_card |= seat_bit(seat);
  }
  take(rules, left, position.to_beat);
  state.played = position.played.value_or(left);
  take(rules, left, state.played);
  state.played += position.to_beat;

  state.shown = position.shown;
  if (state.shown && (rules.deal != DealRule::kLandlord || size(state.shown) > kLandlordExtra ||
                      !contains(state.hands[0], state.shown)))
    throw PositionError("bad_shown",
                        "shown must be at most three cards of a Dou Dizhu landlord's hand");
  const int most_bombs =
      rules.plays_sets() || rules.payoff == Payoff::kCardsLeft ? 0 : kMostBombs * rules.decks;
  if (position.bombs < 0 || position.bombs > most_bombs)
    throw PositionError(out_of_range("bombs", position.bombs, 0, most_bombs));
  state.bombs = static_cast<std::uint8_t>(position.bombs);
}

// The cards on the table, as their maker would have led them.
std::optional<Move> as_led(const PublicState& table, Hand cards) {
  return as_one_play(table.rules, cards, {}, !(table.turns.live & seat_bit(table.turns.by)));
}

Move read_top(const State& state, const Position& position) {
  const auto led = as_led(state, position.to_beat);
  const std::string text = to_text(position.to_beat);
  if (!led)
    throw PositionError(
        why_no_play(state.rules, position.to_beat).after("{argument} {cards} ", "to_beat", text));
  if (!position.pattern) return *led;
  Laid laid = position.to_beat;
  laid.pattern = position.pattern;
  laid.top_rank = position.top_rank;
  const auto named = state.rules.wild ? special_reading(state.rules, laid, {}, true)
                                      : as_pattern(state.rules, laid.cards, *laid.pattern);
  if (!named || !laid.agrees_with(*named) ||
      (state.hands[state.turns.by] && state.rules.is_last_only(named->pattern)))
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

void set_bonuses(State& state, const Position& position) {
  if (state.rules.bomb_bonus && state.turns.top.doubles_stake())
    ++state.bombs_standing[state.turns.by];
  if (!position.bonuses) return;
  if (!state.rules.bomb_bonus)
    throw PositionError("needs_option", "{argument} are counted only with a {option}", "bonuses",
                        "bomb_bonus");
  require_one_for_each_seat(state.players(), position.bonuses->size(), "bonuses");
  for (int seat = 0; seat < state.players(); ++seat) {
    const std::int64_t bombs = (*position.bonuses)[seat];
    if (bombs < 0 || bombs > kMostBombs)
      throw PositionError(out_of_range("each of bonuses", bombs, 0, kMostBombs));
    state.bombs_standing[seat] += bombs;
  }
}

void set_turns(State& state, const Position& position) {
  Turns& turns = state.turns;
  const Seating seating = position.seating();
  set_maker(turns, state.rules, seating, position.to_beat);
  if (!position.to_beat) {
    if (position.pattern) throw PositionError("needs_to_beat", "pattern needs a play to_beat");
    return;
  }
  turns.top = read_top(state, position);
  set_passes(turns, state.rules, seating);
  for (unsigned left = turns.passed_since_top(); left; left &= left - 1)
    if (const int seat = countr_zero(left); !may_pass(state.rules, state.hands[seat], turns.top))
      throw PositionError(why_no_pass(seat, turns.top));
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
  set_finish_order(state, rules, position.seating());
  if (!state.is_over()) set_turns(state, position);
  set_plays(state, position);
  set_bonuses(state, position);
  return state;
}

Move play_on_table(const PublicState& table) {
  Move top = table.turns.top;
  top.named = table.rules.wild && as_led(table, top.cards) != top;
  return top;
}

Position describe(const State& state) {
  const Turns& turns = state.turns;
  const Seating seating = seating_of(state);
  Position position{.hands = {state.hands.begin(), state.hands.begin() + state.players()},
                    .turn = seating.turn,
                    .to_beat = turns.top.cards,
                    .by = seating.by,
                    .passed = seating.passed,
                    .finish_order = seating.finish_order,
                    .bombs = state.bombs,
                    .shown = state.shown};
  Hand unseen = state.rules.deck() - state.played;
  for (const Hand hand : position.hands) unseen -= hand;
  if (unseen) position.played = state.played - turns.top.cards;
  if (!turns.leading()) {
    if (as_led(state, turns.top.cards) != turns.top) position.pattern = turns.top.pattern;
    if (position.pattern && state.rules.wild) position.top_rank = turns.top.top_rank();
  }
  if (state.plays != implied_plays(state))
    position.plays.emplace(state.plays.begin(), state.plays.end());
  if (state.rules.bomb_bonus) {
    std::vector<std::int64_t> bonuses(state.bombs_standing.begin(),
                                      state.bombs_standing.begin() + state.players());
    bonuses[turns.by] -= turns.top.doubles_stake();
    if (std::ranges::max(bonuses)) position.bonuses = bonuses;
  }
  return position;
}

}  // namespace shangyou::climbing
