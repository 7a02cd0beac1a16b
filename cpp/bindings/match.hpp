#pragma once

#include "opening.hpp"
#include "shangyou/climbing/match.hpp"
#include "shangyou/guandan/match.hpp"
#include "shangyou/shengji/simulation.hpp"

// What the bindings of matches, scores and events share.

namespace shangyou::bindings {

// `make` takes the class and then the arguments. With py::init, a call of __new__ alone would give
// an object with no value.
template <class T, class Make, class... Arguments>
py::class_<T> with_constructor(py::class_<T> type, Make make, const Arguments&... arguments) {
  type.def_static("__new__", make, py::arg("cls"), py::pos_only(), arguments...);
  type.attr("__init__") = py::module_::import("builtins").attr("object").attr("__init__");
  return type;
}

// Python's Score.
struct GameScore {
  shengji::Rules rules;
  shengji::Score score;

  bool operator==(const GameScore&) const = default;
};

std::array<int, shengji::kSides> as_levels(py::handle levels);

// Gives a move of the match's next step to Python. It is kept from before the step, since that may
// change the layout of Sheng Ji's cards.
struct MoveWrapper {
  shengji::Order order{};

  py::object operator()(shengji::Cards cards) const { return Shengji::wrap_move(order, cards); }
  py::object operator()(const climbing::Match::Move& move) const { return wrap_opening_move(move); }
  py::object operator()(const guandan::Move& move) const { return Guandan::wrap_move(move); }
};

// The events of one move, for Python.
class Report {
 public:
  Report() = default;
  // The move was made in this phase, after so many rounds.
  template <class Move>
  Report(const Events<Move>& events, const MoveWrapper& wrap, Phase phase, int round)
      : phase_(phase), round_(round) {
    add(events, wrap);
  }

  // Those of a deck that comes after the move are as they would be if it had been given before.
  template <class Move>
  void add(const Events<Move>& events, const MoveWrapper& wrap) {
    for (const auto& [kind, seat, number, move, disclosure] : events)
      events_.push_back({kind, seat, number, move ? wrap(*move) : py::none(), disclosure});
  }

  py::object move() const { return *events_.front().move; }
  // All of them, or what the viewer learns at the table.
  py::tuple events(std::optional<int> viewer = std::nullopt) const;

 private:
  Events<py::object> events_;
  Phase phase_ = Phase::kPlaying;
  int round_ = 0;
};

}  // namespace shangyou::bindings
