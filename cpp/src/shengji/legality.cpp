#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/notation.hpp"
#include "shangyou/shengji/position.hpp"

namespace shangyou::shengji {
namespace {

std::string counted(int count, std::string_view thing) {
  return count == 1 ? concat("a ", thing) : concat(count, ' ', thing, 's');
}

Reason must_play(const char* code, int held, int owed, std::string_view thing,
                 std::string_view suit, std::string_view note = "") {
  const std::string which = held == 1 ? "it" : held == owed ? "them" : concat(owed, " of them");
  return Reason(code, "you hold {} of {suit} and must play {}{}", counted(held, thing), suit, which,
                note)
      .with("held", held)
      .with("owed", owed);
}

// Why a follow of the right number of held cards is a revoke.
Reason broken_duty(const PublicState& table, Cards hand, Cards cards) {
  const Follows follows = table.follows(hand);
  const Shape& duty = follows.duty;
  const std::string_view suit = suit_name(table.order, table.order.suit_of(table.trick.suit));
  const Cards held = hand & table.trick.suit, given = cards & table.trick.suit;
  if (const int owed = std::min(held.size(), cards.size()); given.size() < owed)
    return must_play("must_follow_suit", held.size(), owed, "card", suit)
        .after("you must follow suit: ");
  if (popcount(given.triples()) < duty.triples)
    return must_play("must_play_triples", popcount(held.triples()), duty.triples, "triple", suit);
  const int kept = table.rules.protects_triples() * (popcount(held.triples()) - duty.triples);
  const Faces barred = follows.loose_lead ? 0 : follows.barred;
  if (popcount(given.pairs() & ~barred) + (barred ? duty.triples : 0) < duty.pairs)
    return must_play("must_play_pairs", popcount(held.pairs()) - kept, duty.pairs, "pair", suit,
                     popcount(held.triples()) > kept ? " (a triple holds a pair)" : "");
  std::vector<std::string> tractors;
  std::vector<std::array<int, 2>> forms;
  for (const Form form : duty.tractors()) {
    tractors.push_back(
        concat("a tractor of ", counted(form.length, form.width == 2 ? "pair" : "triple")));
    forms.push_back({form.width, form.length});
  }
  return Reason("must_play_tractors", "you hold {} in {suit} and must play {}{}",
                join(tractors, " and "), suit, tractors.size() == 1 ? "it" : "them",
                duty.triples ? concat(", with ", counted(duty.triples, "triple"), " in all") : "")
      .with("tractors", forms);
}

// Refuses what is neither a move nor a revoke.
void check_cards(const PublicState& table, Cards hand, Cards cards) {
  if (table.is_over()) throw IllegalMoveError("game_over", "the round is over");
  if (!cards) throw IllegalMoveError("no_passing", "there is no passing in Sheng Ji");
  if (!hand.contains(cards))
    throw IllegalMoveError("not_held", "seat {seat} does not hold {cards}", table.turn(),
                           to_text(table.order, cards & hand.short_of(cards)));
  if (!table.leading() && cards.size() != table.trick.shape.size)
    throw IllegalMoveError("follow_size",
                           "you must play as many cards as were led: {owed}, not {given}",
                           table.trick.shape.size, cards.size());
}

}  // namespace

bool is_legal(const PublicState& table, Cards hand, Cards cards) {
  if (!cards || !hand.contains(cards)) return false;
  if (!table.leading()) return table.follows(hand).allows(cards);
  return table.order.one_suit(cards.faces()) &&
         (table.rules.throws || !is_throw(table.order, cards));
}

void check_one_suit(const Order& order, Cards lead) {
  if (order.one_suit(lead.faces())) return;
  throw IllegalMoveError("mixed_lead",
                         "a lead must be of one suit, but {cards} mixes {suit} and {other_suit}",
                         to_text(order, lead), suit_name(order, order.suit_of(lead.faces())),
                         suit_name(order, order.suit_of(highest_bit(lead.faces()))));
}

void check_move(const PublicState& table, Cards hand, Cards cards) {
  if (is_legal(table, hand, cards)) return;
  check_cards(table, hand, cards);
  if (!table.leading()) throw IllegalMoveError(broken_duty(table, hand, cards));
  check_one_suit(table.order, cards);
  throw IllegalMoveError("no_throws", "{cards} is a throw, and this game has throws=False",
                         to_text(table.order, cards));
}

void check_revoke(const PublicState& table, Cards hand, Cards cards) {
  check_cards(table, hand, cards);
  if (table.leading()) throw IllegalMoveError("cannot_revoke", "a lead cannot be a revoke");
  if (is_legal(table, hand, cards))
    throw IllegalMoveError("not_a_revoke", "{cards} is a legal follow, not a revoke",
                           to_text(table.order, cards));
}

}  // namespace shangyou::shengji
