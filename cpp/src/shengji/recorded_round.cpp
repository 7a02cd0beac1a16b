#include "shangyou/shengji/recorded_round.hpp"

#include <algorithm>

#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/notation.hpp"
#include "shangyou/shengji/position.hpp"

// Going back from the last trick, each hand is its play and what it held afterwards. The winner of
// a trick leads the next, which tells which of the later hands is whose.

namespace shangyou::shengji {
namespace {

using RecordedTrick = std::vector<RecordedPlay>;  // lead first

// An index in the trick, which is checked by playing it from hands of just its cards.
int winner_among(const Rules& rules, const Order& order, const RecordedTrick& trick) {
  Position position{.order = order};
  for (const RecordedPlay& play : trick) position.hands.push_back(play.cards);
  State table = make_state(rules, position);
  for (const auto& [cards, revoke] : trick) {
    if (revoke && !table.leading()) {
      table.revoke(cards);
    } else {
      check_move(table, table.hands[table.turn()], cards);
      table.play(cards);
    }
  }
  return table.last_trick.winner;
}

// Each list of hands starts with the leader's.
std::vector<Cards> hands_with(const Rules& rules, const Order& order, const RecordedTrick& trick,
                              const std::vector<Cards>& later) {
  const int winner = winner_among(rules, order, trick);
  const PublicState table = State::start(rules, order, 0, {}, {});
  Cards left = Cards::of(kAllFaces, rules.decks);
  std::vector<Cards> hands;
  for (int at = 0; at < rules.players; ++at) {
    const Cards kept = later[(at + rules.players - winner) % rules.players];
    take(table, left, kept);
    take(table, left, trick[at].cards);
    hands.push_back(kept + trick[at].cards);
  }
  return hands;
}

// The follows are shorter than the throw. Exactly one of its units must be what it would have led.
std::vector<Cards> hands_with_failed_throw(const Rules& rules, const Order& order,
                                           RecordedTrick trick, const std::vector<Cards>& later) {
  const Cards tried = trick[0].cards;
  check_one_suit(order, tried);
  std::vector<std::vector<Cards>> fitting;
  read_units(order, tried, [&](Unit unit) {
    const Cards led = trick[0].cards = unit.cards();
    if (led.size() != trick[1].cards.size()) return true;
    try {
      const std::vector<Cards> hands = hands_with(rules, order, trick, later);
      State table = make_state(rules, {.order = order, .hands = hands});
      check_move(table, hands[0], tried);
      table.play(tried);
      if (table.plays[0] == led && !std::ranges::count(fitting, hands)) fitting.push_back(hands);
    } catch (const Error&) {  // it was not this unit
    }
    return true;
  });
  if (fitting.size() != 1)
    throw Error("needs_hands",
                "the follows are shorter than {}, but the moves do not show what it led as a "
                "failed throw: give the hands",
                to_text(order, tried));
  return fitting.front();
}

std::vector<Cards> hands_before(const Rules& rules, const Order& order, const RecordedTrick& trick,
                                const std::vector<Cards>& later) {
  const int led = trick[0].cards.size(), followed = trick[1].cards.size();
  const auto differs = [&](const RecordedPlay& play) { return play.cards.size() != followed; };
  if (led < followed || std::any_of(trick.begin() + 1, trick.end(), differs))
    throw IllegalMoveError("unequal_plays",
                           "the plays of a trick must have as many cards as the lead");
  return led == followed ? hands_with(rules, order, trick, later)
                         : hands_with_failed_throw(rules, order, trick, later);
}

}  // namespace

std::vector<Cards> hands_used_by(const Rules& rules, const Order& order,
                                 std::span<const RecordedPlay> plays) {
  const int players = rules.players, count = static_cast<int>(plays.size());
  if (!count || count % players)
    throw Error("needs_hands", "{} moves are not whole tricks of {}, so give the hands", count,
                players);
  std::vector<Cards> hands(players);
  for (int first = count - players; first >= 0; first -= players) {
    const auto trick = plays.subspan(first, players);
    const auto placed = [&](const Error& error) {
      return error.reason().after("moves {move_number} to {}: ", first + 1, first + players);
    };
    try {
      hands = hands_before(rules, order, {trick.begin(), trick.end()}, hands);
    } catch (const PositionError& error) {
      throw PositionError(placed(error));
    } catch (const Error& error) {
      throw IllegalMoveError(placed(error));
    }
  }
  return hands;
}

}  // namespace shangyou::shengji
