#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/notation.hpp"
#include "shangyou/shengji/position.hpp"

namespace shangyou::shengji {
namespace {

std::string counted(int count, std::string_view thing) {
  return count == 1 ? concat("a ", thing) : concat(count, ' ', thing, 's');
}

std::string must_play(int held, int owed, std::string_view thing, std::string_view suit) {
  return concat("you hold ", counted(held, thing), " of ", suit, " and must play ",
                held == 1      ? "it"
                : held == owed ? "them"
                               : concat(owed, " of them"));
}

// Why a follow of the right number of held cards is a revoke.
std::string broken_duty(const PublicState& table, Cards hand, Cards cards) {
  const Shape duty = table.follows(hand).duty;
  const std::string_view suit = suit_name(table.order, table.order.suit_of(table.trick.suit));
  const Cards held = hand & table.trick.suit, given = cards & table.trick.suit;
  if (const int owed = std::min(held.size(), cards.size()); given.size() < owed)
    return concat("you must follow suit: ", must_play(held.size(), owed, "card", suit));
  if (popcount(given.triples()) < duty.triples)
    return must_play(popcount(held.triples()), duty.triples, "triple", suit);
  const int kept = table.rules.protect_triples * (popcount(held.triples()) - duty.triples);
  if (popcount(given.pairs()) < duty.pairs)
    return concat(must_play(popcount(held.pairs()) - kept, duty.pairs, "pair", suit),
                  popcount(held.triples()) > kept ? " (a triple holds a pair)" : "");
  std::vector<std::string> tractors;
  for (const Form form : duty.tractors())
    tractors.push_back(
        concat("a tractor of ", counted(form.length, form.width == 2 ? "pair" : "triple")));
  return concat("you hold ", join(tractors, " and "), " in ", suit, " and must play ",
                tractors.size() == 1 ? "it" : "them",
                duty.triples ? concat(", with ", counted(duty.triples, "triple"), " in all") : "");
}

// Refuses what is neither a move nor a revoke.
void check_cards(const PublicState& table, Cards hand, Cards cards) {
  if (table.is_over()) throw IllegalMoveError("the round is over");
  if (!cards) throw IllegalMoveError("there is no passing in Sheng Ji");
  if (!hand.contains(cards))
    throw IllegalMoveError(concat("seat ", table.turn(), " does not hold ",
                                  to_text(table.order, cards & hand.short_of(cards))));
  if (!table.leading() && cards.size() != table.trick.shape.size)
    throw IllegalMoveError(concat("you must play as many cards as were led: ",
                                  +table.trick.shape.size, ", not ", cards.size()));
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
  throw IllegalMoveError(concat("a lead must be of one suit, but ", to_text(order, lead), " mixes ",
                                suit_name(order, order.suit_of(lead.faces())), " and ",
                                suit_name(order, order.suit_of(highest_bit(lead.faces())))));
}

void check_move(const PublicState& table, Cards hand, Cards cards) {
  if (is_legal(table, hand, cards)) return;
  check_cards(table, hand, cards);
  if (!table.leading()) throw IllegalMoveError(broken_duty(table, hand, cards));
  check_one_suit(table.order, cards);
  throw IllegalMoveError(
      concat(to_text(table.order, cards), " is a throw, and this game has throws=False"));
}

void check_revoke(const PublicState& table, Cards hand, Cards cards) {
  check_cards(table, hand, cards);
  if (table.leading()) throw IllegalMoveError("a lead cannot be a revoke");
  if (is_legal(table, hand, cards))
    throw IllegalMoveError(concat(to_text(table.order, cards), " is a legal follow, not a revoke"));
}

}  // namespace shangyou::shengji
