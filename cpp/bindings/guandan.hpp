#pragma once

#include "climbing.hpp"
#include "shangyou/guandan/engine.hpp"
#include "shangyou/guandan/hidden/opening_view.hpp"

namespace shangyou::bindings {

// The Guandan engine's bridge to Python.
struct Guandan : guandan::Engine {
  using Move = guandan::Move;

  struct Hand {
    Cards cards;
    std::optional<int> level{};  // which only orders its text

    bool operator==(const Hand& other) const { return cards == other.cards; }
  };

  static std::string_view name(const Rules& rules) { return guandan::name_of(rules); }
  static std::vector<Setting> settings(const Rules& rules) { return guandan::settings_of(rules); }

  // Text or a number, or by default the game's own.
  static int as_level(const Rules& rules, py::handle level);

  // The cards of text, a hand or a move.
  static Cards as_cards(py::handle cards, const char* what,
                        const Notation& notation = guandan::blank_notation());
  // The same, with no cards for a pass. The rest decides between two readings, as in `parse_play`.
  static guandan::Laid as_move_cards(py::handle move, Cards hand,
                                     const Notation& notation = guandan::blank_notation());
  static constexpr auto cards_in_text = climbing::without_reading;

  static py::object wrap_move(const Move& move);
  static py::object wrap_move(const guandan::PublicState&, const Move& move) {
    return wrap_move(move);
  }
  static Hand wrap_hand(const guandan::PublicState& table, Cards cards) {
    return {cards, table.level};
  }

  // A state with the moves of a viewer who is to move.
  static State stand_in(const View& view) { return view.own_part(); }
  static py::iterator iter_moves(const State& state);
  static bool is_legal(const State& state, py::handle move);
  static Move read_move(const State& state, py::handle move);
  static void play(State& state, py::handle move) { state.play(read_move(state, move)); }

  // The keywords that game.position() and game.view() share. Their cards are added to the
  // notation, which should have the others already.
  static guandan::Position as_position(const Rules& rules, Notation& notation, py::handle turn,
                                       py::handle level, py::handle to_beat, py::handle by,
                                       py::handle passed, py::handle finish_order,
                                       py::handle played);
  // The keywords of game.position() that rebuild the state.
  static py::dict arguments(const State& state);

  // The solver's objective with this name, or by default the game's first, and its name.
  static std::pair<guandan::Objective, std::string> objective(const Rules& rules, py::handle given);
  // The goal, with its seat and objective spelled out.
  static std::tuple<guandan::Goal, int, std::string> goal(const State& state, py::handle seat,
                                                          py::handle given);
};

// T is a state or a view, of the play or of a tribute.
template <class T>
void add_guandan_level() {
  add_property<T>("level", "The rank that comes above the ace.",
                  [](const T& at) { return level_text(at.level); });
  add_property<T>("wild", "The card that is wild, which is the level's heart.", [](const T& at) {
    return guandan::to_text(Cards::of(guandan::wild_face(at.level)));
  });
}

}  // namespace shangyou::bindings
