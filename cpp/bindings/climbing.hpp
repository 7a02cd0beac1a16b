#pragma once

#include <tuple>

#include "shangyou/climbing/engine.hpp"
#include "values.hpp"

namespace shangyou::bindings {

// The climbing engine's bridge to Python.
struct Climbing : climbing::Engine {
  using Move = climbing::Move;

  struct Hand {
    climbing::Hand cards;

    bool operator==(const Hand&) const = default;
  };

  static std::string_view name(const Rules& rules) { return climbing::name_of(rules); }
  static constexpr auto read_rules = climbing::read_rules;
  static std::vector<Setting> settings(const Rules& rules) { return climbing::settings_of(rules); }

  // The cards of text, a hand or a move.
  static climbing::Hand as_cards(py::handle cards, const char* what);
  // The same, with no cards for a pass.
  static climbing::Hand as_move_cards(py::handle move);

  static py::object wrap_move(const Move& move);
  static py::object wrap_move(const climbing::PublicState&, const Move& move) {
    return wrap_move(move);
  }
  static Hand wrap_hand(const climbing::PublicState&, climbing::Hand cards) { return {cards}; }

  static py::iterator iter_moves(const State& state) {
    return py::iter(list_moves<Climbing>(state));
  }
  static bool is_legal(const State& state, py::handle move);
  static Move read_move(const State& state, py::handle move);
  static void play(State& state, py::handle move) { state.play(read_move(state, move)); }

  // The keywords that game.position() and game.view() share.
  static climbing::Position as_position(py::handle turn, py::handle to_beat, py::handle by,
                                        py::handle passed, py::handle finish_order,
                                        py::handle bombs, py::handle played, py::handle shown);
  // The keywords of game.position() that rebuild the state.
  static py::dict arguments(const State& state);

  // The goal, with its seat and objective spelled out.
  static std::tuple<climbing::Goal, int, std::string> goal(const State& state, py::handle seat,
                                                           py::handle objective);
};

// The public facts that states and views share.
template <class T>
void bind_table(py::class_<T> type) {
  using Held = Climbing::Hand;
  type.def_property_readonly("finish_order",
                             [](const T& table) {
                               return as_tuple(std::span(table.order).first(table.finished),
                                               std::identity());
                             })
      .def_property_readonly("to_beat",
                             [](const T& table) -> py::object {
                               if (table.turns.leading()) return py::none();
                               return Climbing::wrap_move(table.turns.top);
                             })
      .def_property_readonly("by",
                             [](const T& table) {
                               return table.turns.leading() ? std::nullopt
                                                            : std::optional<int>(table.turns.by);
                             })
      .def_property_readonly("passed",
                             [](const T& table) {
                               py::list seats;
                               for (unsigned left = table.turns.locked; left; left &= left - 1)
                                 seats.append(countr_zero(left));
                               return py::tuple(seats);
                             })
      .def_property_readonly("bombs", [](const T& table) -> int { return table.bombs; })
      .def_property_readonly(
          "played", [](const T& table) { return Held{table.played - table.turns.top.cards}; })
      .def_property_readonly("shown", [](const T& table) { return Held{table.shown}; });
}

void bind_climbing(py::module_& module);

}  // namespace shangyou::bindings
