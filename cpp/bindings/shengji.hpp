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

  static std::string_view name(const Rules& rules) { return shengji::name_of(rules); }
  static constexpr auto read_rules = shengji::read_rules;
  static std::vector<Setting> settings(const Rules& rules) { return shengji::settings_of(rules); }

  // Text or a number.
  static int as_level(py::handle level);
  static Order as_order(py::handle level, py::handle trump);
  // A suit's letter, or None.
  static py::object wrap_trump(int trump);
  // A plain suit's letter, or "trump".
  static std::string wrap_suit(const Order& order, int suit);

  // The cards of text, a hand or a move.
  static Cards as_cards(const Order& order, py::handle cards, const char* what);
  // The same, with no cards for a pass. Throws IllegalMoveError for more copies than any hand has.
  static Cards as_move_cards(const Order& order, py::handle move);

  static py::object wrap_move(const Order& order, Cards cards);
  static py::object wrap_move(const shengji::PublicState& table, Cards cards) {
    return wrap_move(table.order, cards);
  }
  static Hand wrap_hand(const shengji::PublicState& table, Cards cards) {
    return {table.order, cards};
  }
  static py::tuple wrap_lacks(const Order& order, const std::vector<shengji::Lack>& lacks);

  static py::iterator iter_moves(const State& state);
  static bool is_legal(const State& state, py::handle move);
  static Cards read_move(const State& state, py::handle move);
  static void play(State& state, py::handle move) { state.play(read_move(state, move)); }

  // The keywords that game.position() and game.view() share.
  static shengji::Position as_position(py::handle turn, py::handle level, py::handle trump,
                                       py::handle dealer, py::handle kitty, py::handle points,
                                       py::handle trick, py::handle played, py::handle shown,
                                       py::handle lacks, py::handle revoked);
  // The keywords of game.position() that rebuild the state.
  static py::dict arguments(const State& state);

  // The goal, with its seat and objective spelled out.
  static std::tuple<shengji::Goal, int, std::string> goal(const State& state, py::handle seat,
                                                          py::handle objective);
};

// The public facts that states and views share.
template <class T>
void bind_shengji_table(py::class_<T> type) {
  type.def_property_readonly("order", [](const T& table) { return table.order; })
      .def_property_readonly(
          "level", [](const T& table) { return shengji::level_text(table.order.level()); })
      .def_property_readonly(
          "trump", [](const T& table) { return Shengji::wrap_trump(table.order.trump()); })
      .def_property_readonly("dealer", [](const T& table) -> int { return table.dealer; })
      .def_property_readonly("points", [](const T& table) { return table.points; })
      .def_property_readonly("trick",
                             [](const T& table) {
                               return as_tuple(plays_in_order(table), [&](shengji::Cards play) {
                                 return Shengji::wrap_move(table, play);
                               });
                             })
      .def_property_readonly("by",
                             [](const T& table) {
                               return table.leading() ? std::nullopt
                                                      : std::optional<int>(table.trick.winner);
                             })
      .def_property_readonly(
          "played", [](const T& table) { return Shengji::wrap_hand(table, gathered(table)); })
      .def_property_readonly(
          "shown",
          [](const T& table) {
            return as_tuple(std::span(table.shown).first(table.players()),
                            [&](shengji::Cards cards) { return Shengji::wrap_hand(table, cards); });
          })
      .def_property_readonly("lacks", [](const T& table) {
        return Shengji::wrap_lacks(table.order, lacks_of(table));
      });
}

// Hands, moves and the trump order.
void bind_shengji_cards(py::module_& module);
// Those, with games and states.
void bind_shengji(py::module_& module);

}  // namespace shangyou::bindings
