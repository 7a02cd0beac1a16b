#pragma once

#include <tuple>

#include "shangyou/shengji/engine.hpp"
#include "shangyou/shengji/notation.hpp"
#include "values.hpp"

namespace shangyou::bindings {

// Cards with the order that lays them out. They are equal to the same cards in any other order.
template <class Kind>
struct OrderedCards {
  shengji::Order order;
  shengji::Cards cards;

  shengji::Cards in(const shengji::Order& other) const { return other.convert(cards, order); }
  bool operator==(const OrderedCards& other) const { return cards == other.in(order); }
};

// The Sheng Ji engine's bridge to Python.
struct Shengji : shengji::Engine {
  using Cards = shengji::Cards;
  using Order = shengji::Order;
  using Hand = OrderedCards<struct HandKind>;
  using Move = OrderedCards<struct MoveKind>;  // no cards are a pass, in naming trump

  static std::string_view cards_in_text(std::string_view text) { return text; }
  static std::string_view name(const Rules& rules) { return shengji::name_of(rules); }
  static std::vector<Setting> settings(const Rules& rules) { return shengji::settings_of(rules); }

  // Text or a number.
  static int as_level(py::handle level);
  static Order as_order(py::handle level, py::handle trump);
  // A suit's letter, or None.
  static py::object wrap_trump(int trump);
  // A plain suit's letter, or "trump".
  static std::string wrap_suit(const Order& order, int suit);

  // The cards of text, a hand or a move.
  static Cards as_cards(const Order& order, py::handle cards, const char* what,
                        const Notation& notation = shengji::blank_notation());
  // The same, with no cards for a pass. Throws IllegalMoveError for more copies than any hand has.
  // The rest decides between two readings, as in `parse_play`.
  static Cards as_move_cards(const Order& order, py::handle move, Cards hand = {},
                             const Notation& notation = shengji::blank_notation());

  static py::object wrap_move(const Order& order, Cards cards);
  static py::object wrap_move(const shengji::PublicState& table, Cards cards) {
    return wrap_move(table.order, cards);
  }
  static Hand wrap_hand(const shengji::PublicState& table, Cards cards) {
    return {table.order, cards};
  }
  static py::tuple wrap_lacks(const Order& order, const std::vector<shengji::Lack>& lacks);
  // A Trick, or None.
  static py::object wrap_last_trick(const shengji::PublicState& table);

  // A state with the moves of a viewer who is to move.
  static State stand_in(const View& view) { return view.worst_case(); }
  static py::iterator iter_moves(const State& state);
  static bool is_legal(const State& state, py::handle move);
  static Cards read_move(const State& state, py::handle move);
  static void play(State& state, py::handle move) { state.play(read_move(state, move)); }

  // The keywords that game.position() and game.view() share. Their cards are added to the
  // notation, which should have the others already.
  static shengji::Position as_position(Notation& notation, py::handle turn, py::handle level,
                                       py::handle trump, py::handle dealer, py::handle kitty,
                                       py::handle points, py::handle trick, py::handle played,
                                       py::handle shown, py::handle lacks, py::handle revoked);
  // The keywords of game.position() that rebuild the state.
  static py::dict arguments(const State& state);

  // The solver's objective with this name, or by default the game's first, and its name.
  static std::pair<shengji::Objective, std::string> objective(const Rules& rules, py::handle given);
  // The goal, with its seat and objective spelled out.
  static std::tuple<shengji::Goal, int, std::string> goal(const State& state, py::handle seat,
                                                          py::handle given);
};

// The public facts that states and views share. T is one of them.
template <class T>
void add_shengji_facts() {
  add_property<T>("order", "How the cards rank in this round.",
                  [](const T& table) { return table.order; });
  add_property<T>("level", "The rank that is trump in every suit.",
                  [](const T& table) { return level_text(table.order.level()); });
  add_property<T>("trump", "The trump suit's letter, or None.",
                  [](const T& table) { return Shengji::wrap_trump(table.order.trump()); });
  add_property<T>("dealer", "The seat that buried the kitty. Its side defends.",
                  [](const T& table) -> int { return table.dealer; });
  add_property<T>("points", "The attackers' total so far. At the end it includes the kitty.",
                  [](const T& table) { return table.points; });
  add_property<T>("trick", "The plays on the table, lead first.", [](const T& table) {
    return as_tuple(plays_in_order(table),
                    [&](shengji::Cards play) { return Shengji::wrap_move(table, play); });
  });
  add_property<T>("leader", "The seat that leads this trick, or None once the round is over.",
                  [](const T& table) -> std::optional<int> {
                    if (table.is_over()) return std::nullopt;
                    return table.leading() ? table.turn() : table.trick.leader;
                  });
  add_property<T>("by", "The seat with the best play on the table, or None at a lead.",
                  [](const T& table) {
                    return table.leading() ? std::nullopt : std::optional<int>(table.trick.winner);
                  });
  add_property<T>("last_trick",
                  "The latest trick that after() has finished, or None.\n\nIt is history, so "
                  "equality, repr and pickles leave it out.",
                  [](const T& table) { return Shengji::wrap_last_trick(table); });
  add_property<T>("played", "The cards of the finished tricks.",
                  [](const T& table) { return Shengji::wrap_hand(table, gathered(table)); });
  add_property<T>("shown", "For each seat, the cards that everyone knows it to hold.",
                  [](const T& table) {
                    return for_each_seat(table.players(), [&](int seat) {
                      return Shengji::wrap_hand(table, table.shown[seat]);
                    });
                  });
  add_property<T>("lacks", "What follows have proved seats not to hold, as (seat, suit, copies).",
                  [](const T& table) { return Shengji::wrap_lacks(table.order, lacks_of(table)); });
}

}  // namespace shangyou::bindings
