#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <string>
#include <utility>

#include "convert.hpp"
#include "gil.hpp"
#include "shangyou/core/cards.hpp"
#include "shangyou/core/game.hpp"

// Games, states and moves, for any engine. The parameter B is an engine's bridge to Python: its
// Engine, plus the conversions that the file of the engine's name defines.

namespace shangyou::bindings {

inline constexpr std::uint64_t kMostListed = 1'000'000;

template <class B>
struct Game {
  typename B::Rules rules;

  bool operator==(const Game&) const = default;
};

inline void refuse_long_list(std::uint64_t moves) {
  if (moves > kMostListed)
    throw Error("too_many_moves",
                "there are {moves} moves, more than the {most} that can be listed; use "
                "iter_moves() or count_moves()",
                moves, kMostListed);
}

// Does `read` take its move?
template <class Read>
bool accepts(Read read) {
  try {
    read();
    return true;
  } catch (const IllegalMoveError&) {
    return false;
  }
}

// For a class without a constructor. Otherwise its __new__ would make an object with no value.
inline py::custom_type_setup not_instantiable() {
  return py::custom_type_setup(
      [](PyHeapTypeObject* heap) { heap->ht_type.tp_flags |= Py_TPFLAGS_DISALLOW_INSTANTIATION; });
}

// Adds to a class that another file has bound.
template <class T>
py::class_<T> bound_class() {
  return py::reinterpret_borrow<py::class_<T>>(py::type::of<T>());
}

// The value inside an object of T's class, or null for any other object. The class and its type
// caster are kept, under the GIL, since looking them up takes longer than a move.
template <class T>
const T* value_if(py::handle object) {
  static const py::handle type = py::type::handle_of<T>();
  static py::detail::type_caster<T> caster;
  if (!py::type::handle_of(object).is(type) || !caster.load(object, false)) return nullptr;
  return static_cast<T*>(caster);
}

// A read-only property, from a lambda without captures. pybind11 compiles a wrapper for each type
// of function, so all the getters of a class are given one type.
template <class T, class Get>
void add_property(const char* name, const char* doc, Get) {
  py::object (*const getter)(const T&) = [](const T& self) -> py::object {
    auto result = Get{}(self);
    if constexpr (std::derived_from<decltype(result), py::object>)
      return result;
    else
      return py::cast(std::move(result));
  };
  bound_class<T>().def_property_readonly(name, getter, doc);
}

// A method of a game that makes a value from keywords. Their names are listed in the game's
// `_keywords`, against which Python checks files, flags and JSON.
template <class B, class Make, class... Arguments>
void add_maker(const char* name, const char* doc, Make make, const Arguments&... arguments) {
  py::list keywords;
  const auto list = [&]<class Argument>(const Argument& argument) {
    if constexpr (std::derived_from<Argument, py::arg>) keywords.append(argument.name);
  };
  (list(arguments), ...);
  bound_class<Game<B>>().def(name, make, arguments..., doc).attr("_keywords")[name] = keywords;
}

// A tuple with an item for each seat.
template <class Item>
py::tuple for_each_seat(int players, Item item) {
  py::tuple items(players);
  for (int seat = 0; seat < players; ++seat) items[seat] = item(seat);
  return items;
}

// A class of immutable values, made only by the package's own functions.
template <class T, class Hash>
py::class_<T> value_class(py::module_& module, const std::string& name, const char* doc,
                          Hash hash) {
  py::class_<T> type(module, name.c_str(), doc, py::is_final(), not_instantiable());
  type.def(
      "__eq__", [](const T& a, const T& b) { return a == b; }, py::is_operator(), py::arg("other"));
  type.def("__hash__", [hash](const T& value) { return static_cast<std::int64_t>(hash(value)); });
  return type;
}

template <class T>
struct SharedObject {
  std::optional<T> value;
  PyObject* object = nullptr;

  SHANGYOU_NOINLINE void replace(const T& other) {
    const py::handle fresh = py::cast(other, py::return_value_policy::copy).release();
    Py_XDECREF(std::exchange(*this, {other, fresh.ptr()}).object);
  }
};

// Making a Python object costs far more than generating a move, so recent ones are shared.
template <class T, class Same>
py::object shared_object(const T& value, Word hash, Same same) {
  constexpr int kBits = 14;
  static std::array<SharedObject<T>, 1 << kBits> slots;  // guarded by the GIL
  SharedObject<T>& slot = slots[hash >> (64 - kBits)];
  // Freeing the old object may run Python code, which may take the slot again.
  while (!slot.value || !same(*slot.value, value)) slot.replace(value);
  return py::reinterpret_borrow<py::object>(slot.object);
}

// Notes some of a position's cards, and gives what to read them from once all are noted. That is
// not always `cards`, which may be an iterator.
template <class B>
py::object noted(Notation& notation, py::handle cards, const char* what) {
  if (value_if<typename B::Move>(cards) || value_if<typename B::Hand>(cards))
    return py::reinterpret_borrow<py::object>(cards);
  const std::string text = as_card_text(cards, what);
  notation.note(B::cards_in_text(text));
  return py::str(text);
}

template <class B>
std::vector<py::object> each_noted(Notation& notation, std::vector<py::object> all,
                                   const char* what) {
  for (py::object& cards : all) cards = noted<B>(notation, cards, what);
  return all;
}

// A pickle calls shangyou._pickling.load(version, kind, *arguments), which checks all of them.
template <class... Arguments>
py::tuple pickled(const char* kind, Arguments&&... arguments) {
  return py::module_::import("shangyou._pickling").attr("reduced")(kind, arguments...);
}

// The options that differ from the defaults, given the options before them.
template <class B>
py::dict changed_options(const typename B::Rules& rules) {
  py::dict keywords;
  for (const Setting& setting : B::settings(rules))
    if (setting.value != setting.usual) keywords[py::str(setting.name)] = py::cast(setting.value);
  return keywords;
}

template <class B>
std::string game_text(const typename B::Rules& rules) {
  return concat("sy.game('", B::name(rules), '\'', keywords_text(changed_options<B>(rules)), ')');
}

template <class B>
py::class_<Game<B>> bind_game(py::module_& module, const std::string& prefix) {
  using Self = Game<B>;
  // The other options are slow to list, and equality tells them apart.
  const auto hash = [](const Self& game) {
    return std::hash<std::string_view>()(B::name(game.rules)) + game.rules.players;
  };
  auto type = value_class<Self>(module, prefix + "Game",
                                "A game with its options. Made by sy.game().", hash);
  type.attr("_keywords") = py::dict();
  add_property<Self>("name", "The game's name, as sy.game_names() spells it.",
                     [](const Self& game) { return B::name(game.rules); });
  add_property<Self>("players", "The number of seats.",
                     [](const Self& game) -> int { return game.rules.players; });
  add_property<Self>("options", "A dict of every option, defaults included.",
                     [](const Self& game) { return as_dict(B::settings(game.rules)); });
  add_property<Self>("option_help", "A dict of what each option takes, in words.",
                     [](const Self& game) {
                       py::dict takes;
                       for (const Setting& setting : B::settings(game.rules))
                         takes[py::str(setting.name)] = setting.takes();
                       return takes;
                     });
  add_property<Self>(
      "sides", "Each seat's side, numbered from 0. A side wins together.",
      [](const Self& game) { return as_tuple(sides_of(game.rules), std::identity()); });
  type.def(
          "deal",
          [](const Self& game, py::handle seed, py::handle index) {
            Random random(as_seed(seed), as_seed(index, "index"));
            return B::deal(game.rules, random);
          },
          py::arg("seed"), py::arg("index") = 0, "Deal `index` of the run with this seed.")
      .def("__repr__", [](const Self& game) { return game_text<B>(game.rules); })
      .def("__reduce__", [](const Self& game) {
        return pickled("game", B::name(game.rules), changed_options<B>(game.rules));
      });
  return type;
}

// A poll lets other threads run, so the list has no empty places for them to find.
template <class B, class Position>
SHANGYOU_NOINLINE py::list list_many_moves(const Position& position) {
  const Poll poll = poll_with_gil();
  py::list moves;
  position.each_move([&](const auto& move) {
    poll();
    moves.append(B::wrap_move(position, move));
    return true;
  });
  return moves;
}

template <class B, class Position>
py::list list_moves(const Position& position) {
  constexpr std::uint64_t kLongList = 10'000;
  const std::uint64_t total = position.count_moves();
  refuse_long_list(total);
  if (total >= kLongList) return list_many_moves<B>(position);
  py::list moves(total);
  Py_ssize_t index = 0;
  position.each_move([&](const auto& move) {
    PyList_SET_ITEM(moves.ptr(), index++, B::wrap_move(position, move).release().ptr());
    return true;
  });
  return moves;
}

// What the states and views of every game have. T is one of them.
template <class B, class T>
void add_turns_and_sides() {
  add_property<T>("game", "The game, with its options.",
                  [](const T& at) { return Game<B>{at.rules}; });
  add_property<T>("is_over", "Whether the deal has ended.",
                  [](const T& at) { return at.is_over(); });
  add_property<T>("turn", "The seat to move, or None once the deal is over.", [](const T& at) {
    return at.is_over() ? std::nullopt : std::optional(at.turn());
  });
  add_property<T>("roles",
                  "For each seat, landlord or peasant; dealer, defender or attacker; or else None.",
                  [](const T& at) {
                    return for_each_seat(at.players(), [&](int seat) {
                      return at.role(seat).empty() ? std::nullopt : std::optional(at.role(seat));
                    });
                  });
  add_property<T>("winners", "The seats of the side that won, or None until the deal is over.",
                  [](const T& at) -> py::object {
                    if (!at.is_over()) return py::none();
                    py::list seats;
                    for (int seat = 0; seat < at.players(); ++seat)
                      if (at.won(seat)) seats.append(seat);
                    return py::tuple(seats);
                  });
}

template <class B>
py::class_<typename B::State> bind_state(py::module_& module, const std::string& prefix) {
  using State = typename B::State;
  auto type = value_class<State>(module, prefix + "State", "A position with every hand open.",
                                 [](const State& state) { return state.hash(); });
  add_turns_and_sides<B, State>();
  add_property<State>("hands", "A hand for each seat.", [](const State& state) {
    return for_each_seat(state.players(),
                         [&](int seat) { return B::wrap_hand(state, state.hands[seat]); });
  });
  add_property<State>("payoffs", "What each seat won or lost, or None until the deal is over.",
                      [](const State& state) -> py::object {
                        if (!state.is_over()) return py::none();
                        return for_each_seat(state.players(),
                                             [&](int seat) { return state.payoff(seat); });
                      });
  type.def("legal_moves", &list_moves<B, State>, "Every legal move, in a fixed order.")
      .def("iter_moves", &B::iter_moves, "The legal moves, one at a time.")
      .def(
          "count_moves", [](const State& state) { return state.count_moves(); },
          "The number of legal moves.")
      .def("is_legal", &B::is_legal, py::arg("move"), "Would after() accept this move?")
      .def(
          "after",
          [](State state, const py::args& moves) {
            for (const py::handle move : settle_jokers(moves)) B::play(state, move);
            return state;
          },
          "The state after these moves.")
      .def("_read", [](const State& state,
                       py::handle move) { return B::wrap_move(state, B::read_move(state, move)); })
      .def(
          "is_decided",
          [](const State& state, py::handle seat, py::handle objective) {
            return std::get<0>(B::goal(state, seat, objective)).decided(state);
          },
          py::arg("seat") = py::none(), py::arg("objective") = py::none(),
          "Whether play has settled what sy.solve() would find with these arguments.")
      .def("arguments", &B::arguments, "The keywords of game.position() that rebuild this state.")
      .def("__repr__",
           [](const State& state) {
             py::dict keywords = B::arguments(state);
             const auto hands =
                 py::repr(keywords.attr("pop")("hands")).template cast<std::string>();
             return concat(game_text<B>(state.rules), ".position(", hands, keywords_text(keywords),
                           ')');
           })
      .def("__reduce__", [](const State& state) {
        return pickled("state", Game<B>{state.rules}, B::arguments(state));
      });
  return type;
}

// The areas of the module, each in the file of its name.
void bind_climbing(py::module_& module);
void bind_shengji(py::module_& module);
void bind_guandan(py::module_& module);
void bind_fastcall();
void bind_views(py::module_& module);
void bind_view_history();
void bind_view_makers();
void bind_climbing_opening(py::module_& module);
void bind_shengji_opening(py::module_& module);
void bind_guandan_opening(py::module_& module);
void bind_description(py::module_& module);
void bind_deals(py::module_& module);
void bind_events(py::module_& module);
void bind_shengji_rounds(py::module_& module);
void bind_match(py::module_& module);
void bind_solving(py::module_& module);
void bind_strategies(py::module_& module);
void bind_policies(py::module_& module);
void bind_advice(py::module_& module);
void bind_env(py::module_& module);
void bind_move_arrays(py::module_& module);
void bind_runs(py::module_& module);

}  // namespace shangyou::bindings
