#include "shangyou/shengji/position.hpp"

#include <algorithm>

#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/notation.hpp"

namespace shangyou::shengji {
namespace {

constexpr Points kMostFinalPoints = Points{1} << 48;  // above any multiplied kitty

Cards all_cards(const Rules& rules) { return Cards::of(kAllFaces, rules.decks); }

void set_cards(State& state, const Position& position) {
  if (std::ssize(position.hands) != state.players())
    throw PositionError("one_for_each_seat",
                        "the game has {players} players, but {given} {argument} were given",
                        state.players(), position.hands.size(), "hands");
  if (std::ssize(position.trick) >= state.players())
    throw PositionError(
        "too_large",
        "{argument} may list at most {most} plays, since the seat to move has not played", "trick",
        state.players() - 1);
  if (position.kitty.size() > kLargestKitty)
    throw PositionError("too_large", "a {argument} has at most {most} cards, not {}", "kitty",
                        kLargestKitty, position.kitty.size());
  Cards left = all_cards(state.rules);
  for (int seat = 0; seat < state.players(); ++seat)
    take(state, left, state.hands[seat] = position.hands[seat]);
  for (const Cards play : position.trick) take(state, left, play);
  take(state, left, state.kitty = position.kitty);
  state.buried = static_cast<std::uint8_t>(state.kitty.size());
  take(state, left, state.played = position.played.value_or(left));
}

// Gives the plays on the table back to their seats, and the turn to the leader.
void take_back_trick(State& state, const Position& position) {
  const int players = state.players(), plays = static_cast<int>(position.trick.size());
  state.mover = (checked_seat("turn", position.turn, players) + players - plays) % players;
  for (int index = 0; index < plays; ++index) {
    const Cards play = position.trick[index];
    if (!play) throw PositionError("no_cards", "a play in trick has no cards");
    if (play.size() != position.trick[0].size())
      throw PositionError(
          "follow_size",
          "every play in trick must have as many cards as the lead: {owed}, not {given}",
          position.trick[0].size(), play.size());
    state.hands[(state.mover + index) % players] += play;
  }
  std::vector<int> sizes;
  for (int seat = 0; seat < players; ++seat) sizes.push_back(state.hands[seat].size());
  const int to_bury = sizes[state.dealer] - sizes[state.rules.next_seat(state.dealer)];
  if (std::ranges::count(sizes, sizes[0]) != players)
    throw PositionError(
        "unequal_hands", "the hands must be of equal size, but {}they have {sizes} cards{}",
        plays ? "with their plays in trick " : "", sizes,
        to_bury && to_bury == state.rules.kitty ? "; give the cards that the dealer buries as kitty"
                                                : "");
  state.hand_size = static_cast<std::uint8_t>(sizes[0]);
  if (state.is_over()) state.mover = 0;
}

void replay_trick(State& state, const Position& position) {
  unsigned revoked = 0;
  for (const std::int64_t seat : position.revoked)
    revoked |= 1u << checked_seat("each of revoked", seat, state.players());
  for (const Cards play : position.trick) {
    const int seat = state.turn();
    const bool revokes = revoked >> seat & 1;
    try {
      (revokes ? check_revoke : check_move)(state, state.hands[seat], play);
    } catch (const IllegalMoveError& error) {
      throw PositionError(
          error.reason().after("seat {seat} cannot have played {move} in {argument}: ", seat,
                               to_text(state.order, play), "trick"));
    }
    state.hands[seat] -= play;
    revokes ? state.record_revoke(play) : state.record(play);
  }
  if (state.revoked != revoked)
    throw PositionError("bad_argument", "{argument} names a seat with no play in trick", "revoked");
}

void set_points(State& state, Points points) {
  const Points most = state.is_over() ? kMostFinalPoints : kMostPoints;
  if (points < -most || points > most || points % 5)
    throw PositionError("bad_points", "points must be a multiple of 5 from {} to {}, not {points}",
                        -most, most, points);
  state.points = points;
}

void set_known(State& state, const Position& position) {
  if (!position.shown.empty() && std::ssize(position.shown) != state.players())
    throw PositionError(
        "one_for_each_seat",
        "{argument} must have cards, or none, for each of the {players} seats, not {given}",
        "shown", state.players(), position.shown.size());
  for (int seat = 0; seat < std::ssize(position.shown); ++seat)
    if (!state.hands[seat].contains(state.shown[seat] = position.shown[seat]))
      throw PositionError("not_held", "seat {seat} does not hold all that it has shown: {cards}",
                          seat, to_text(state.order, state.shown[seat]));
  for (const Lack& lack : position.lacks) {
    note_lack(state, lack);
    const int seat = static_cast<int>(lack.seat), width = static_cast<int>(lack.width);
    if (const Faces held = state.hands[seat].at_least(width) & state.order.suit_faces(lack.suit))
      throw PositionError("holds_what_it_lacks",
                          "seat {seat} holds {cards}, which it is said to lack", seat,
                          to_text(state.order, Cards::of(lowest_bit(held), width)));
  }
}

}  // namespace

void take(const PublicState& table, Cards& left, Cards cards) {
  if (const Faces face = lowest_bit(left.short_of(cards)))
    throw PositionError(
        "too_many_copies", "too many copies of {card}: {given}, where the game has {most}",
        to_text(table.order, Cards::of(face)),
        table.rules.decks + cards.copies(face) - left.copies(face), table.rules.decks);
  left -= cards;
}

void note_lack(PublicState& table, const Lack& lack) {
  const int seat = checked_seat("the seat of a lack", lack.seat, table.players());
  if (lack.width < 1 || lack.width > 3)
    throw PositionError(Reason("bad_argument", "a lack is of 1, 2 or 3 copies, not {}", lack.width)
                            .with("argument", "lacks"));
  table.lacking[seat] |= PublicState::lack_bits(lack.suit, static_cast<int>(lack.width));
}

State make_state(const Rules& rules, const Position& position) {
  State state;
  state.rules = rules;
  state.order = position.order;
  state.dealer = static_cast<std::uint8_t>(checked_seat("dealer", position.dealer, rules.players));
  set_cards(state, position);
  take_back_trick(state, position);
  replay_trick(state, position);
  set_points(state, position.points);
  set_known(state, position);
  return state;
}

std::vector<Cards> plays_in_order(const PublicState& table) {
  std::vector<Cards> plays;
  for (int index = 0; index < table.trick.plays; ++index)
    plays.push_back(table.plays[(table.trick.leader + index) % table.players()]);
  return plays;
}

Cards gathered(const PublicState& table) {
  Cards cards = table.played;
  for (const Cards play : table.plays) cards -= play;
  return cards;
}

std::vector<Lack> lacks_of(const PublicState& table) {
  std::vector<Lack> lacks;
  for (int seat = 0; seat < table.players(); ++seat)
    for (int suit = 0; suit < kSuits; ++suit)
      if (const unsigned widths = table.lacking[seat] >> 3 * suit & 7)
        lacks.push_back({seat, suit, countr_zero(widths) + 1});
  return lacks;
}

Position describe(const State& state) {
  const auto by_seat = [&](const Hands& hands) {
    return std::vector(hands.begin(), hands.begin() + state.players());
  };
  Position position{.order = state.order,
                    .hands = by_seat(state.hands),
                    .turn = state.turn(),
                    .dealer = state.dealer,
                    .kitty = state.kitty,
                    .points = state.points,
                    .trick = plays_in_order(state)};
  for (unsigned left = state.revoked; left; left &= left - 1)
    position.revoked.push_back(countr_zero(left));
  if (state.shown != Hands{}) position.shown = by_seat(state.shown);
  Position bare = position;
  bare.points = 0;  // penalties can carry a total past the limit
  const State implied = make_state(state.rules, bare);
  if (implied.played != state.played) position.played = gathered(state);
  for (const Lack& lack : lacks_of(state))
    if (!implied.lacks(static_cast<int>(lack.seat), lack.suit, static_cast<int>(lack.width)))
      position.lacks.push_back(lack);
  return position;
}

}  // namespace shangyou::shengji
