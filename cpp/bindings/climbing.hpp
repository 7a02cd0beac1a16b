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
  static std::vector<Setting> settings(const Rules& rules) { return climbing::settings_of(rules); }

  // The cards of text, a hand or a move.
  static climbing::Hand as_cards(py::handle cards, const char* what,
                                 const Notation& notation = Notation());
  // The same, with no cards for a pass. The rest decides between two readings, as in `parse_play`.
  static climbing::Laid as_move_cards(py::handle move, const Notation& notation, const Rules& rules,
                                      climbing::Hand hand, const Move& top = {});
  static climbing::Laid as_move_cards(py::handle move, const climbing::PublicState& table,
                                      climbing::Hand hand) {
    return as_move_cards(move, notation_of(table.rules), table.rules, hand, table.turns.top);
  }
  // Outside any game, as a play of one deck.
  static climbing::Laid as_move_cards(py::handle move);
  static constexpr auto cards_in_text = climbing::without_reading;

  static py::object wrap_move(const Move& move);
  static py::object wrap_move(const climbing::PublicState&, const Move& move) {
    return wrap_move(move);
  }
  static Hand wrap_hand(const climbing::PublicState&, climbing::Hand cards) { return {cards}; }

  // A state with the moves of a viewer who is to move.
  static State stand_in(const View& view) {
    State state;
    static_cast<climbing::PublicState&>(state) = view;
    state.hands[view.seat] = view.hand;
    return state;
  }
  static py::iterator iter_moves(const State& state);
  static bool is_legal(const State& state, py::handle move);
  static Move read_move(const State& state, py::handle move);
  static void play(State& state, py::handle move) { state.play(read_move(state, move)); }

  // The keywords that game.position() and game.view() share. Their cards are added to the
  // notation, which should have the others already.
  static climbing::Position as_position(const Rules& rules, Notation& notation, py::handle turn,
                                        py::handle to_beat, py::handle by, py::handle passed,
                                        py::handle finish_order, py::handle bombs,
                                        py::handle played, py::handle shown, py::handle pattern,
                                        py::handle plays, py::handle bonuses);
  // The keywords of game.position() that rebuild the state.
  static py::dict arguments(const State& state);

  // The solver's objective with this name, or by default the game's first, and its name.
  static std::pair<climbing::Objective, std::string> objective(const Rules& rules,
                                                               py::handle given);
  // The goal, with its seat and objective spelled out.
  static std::tuple<climbing::Goal, int, std::string> goal(const State& state, py::handle seat,
                                                           py::handle given);
};

// Those four keywords of game.position().
climbing::Seating as_seating(py::handle turn, py::handle by, py::handle passed,
                             py::handle finish_order);

// The public facts of every climbing game, Guandan too. T is a state or a view.
template <class B, class T>
void add_race_facts() {
  add_property<T>("finish_order", "The seats that are out, first out first.", [](const T& table) {
    return as_tuple(std::span(table.order).first(table.finished), std::identity());
  });
  add_property<T>("to_beat", "The play on the table, or None at a lead.",
                  [](const T& table) -> py::object {
                    if (table.turns.leading()) return py::none();
                    return B::wrap_move(play_on_table(table));
                  });
  add_property<T>(
      "by", "The seat that made the play on the table, or None at a lead.", [](const T& table) {
        return table.turns.leading() ? std::nullopt : std::optional<int>(table.turns.by);
      });
  add_property<T>("passed", "The seats that pass_locks has locked out of this trick.",
                  [](const T& table) {
                    py::list seats;
                    for (unsigned left = table.turns.locked; left; left &= left - 1)
                      seats.append(countr_zero(left));
                    return py::tuple(seats);
                  });
  add_property<T>(
      "played", "The cards known to be gone, apart from the play on the table.",
      [](const T& table) { return B::wrap_hand(table, table.played - table.turns.top.cards); });
}

template <class T>
void add_climbing_facts() {
  add_race_facts<Climbing, T>();
  add_property<T>("bombs", "The number of bombs and rockets played so far.",
                  [](const T& table) -> int { return table.bombs; });
  add_property<T>("is_spring", "Whether the deal has ended in a spring, with spring=True.",
                  [](const T& table) { return table.is_over() && table.is_spring(); });
  add_property<T>("shown", "The cards that everyone knows the landlord to hold.",
                  [](const T& table) { return Climbing::Hand{table.shown}; });
}

// A hand outside any position.
climbing::Hand checked_hand(const climbing::Rules& rules, py::handle cards);
// Many, from a row of counts each if `counted`, or else from any iterable of hands or their text.
std::vector<climbing::Hand> checked_hands(const climbing::Rules& rules, py::handle given,
                                          bool counted);

}  // namespace shangyou::bindings
