#include "shengji.hpp"

#include "shangyou/core/cards.hpp"

namespace shangyou::bindings {

using namespace shengji;

namespace {

// A state's moves, made a few at a time.
class MoveIterator {
 public:
  explicit MoveIterator(const State& state) : state_(state) {}

  py::object next() {
    if (index_ == batch_.size()) refill();
    if (index_ == batch_.size()) throw py::stop_iteration();
    return Shengji::wrap_move(state_, batch_[index_++]);
  }

 private:
  static constexpr std::size_t kBatch = 64;

  void refill() {
    if (!more_) return;
    const Cards last = batch_.empty() ? Cards{} : batch_.back();
    batch_.clear();
    index_ = 0;
    const auto keep = [&](Cards move) {
      batch_.push_back(move);
      return batch_.size() < kBatch;
    };
    more_ = !(last ? state_.each_move_after(last, keep) : state_.each_move(keep));
  }

  State state_;
  std::vector<Cards> batch_;
  std::size_t index_ = 0;
  bool more_ = true;
};

Lack as_lack(const Order& order, py::handle lack) {
  const auto parts = as_items(lack, "a lack");
  if (parts.size() != 3)
    throw PositionError(
        Reason("bad_argument", "a lack is (seat, suit, copies)").with("argument", "lacks"));
  const int suit = parse_suit(order, as_text(parts[1], "the suit of a lack"));
  return {as_integer(parts[0], "the seat of a lack"), suit, as_integer(parts[2], "copies")};
}

std::vector<Cards> each_cards(const Order& order, const std::vector<py::object>& texts,
                              const Notation& notation) {
  std::vector<Cards> all;
  for (const auto& cards : texts) all.push_back(Shengji::as_cards(order, cards, "cards", notation));
  return all;
}

State position(const Game<Shengji>& game, py::handle hands, py::handle turn, py::handle level,
               py::handle trump, py::handle dealer, py::handle kitty, py::handle points,
               py::handle trick, py::handle played, py::handle shown, py::handle lacks,
               py::handle revoked) {
  Notation notation = blank_notation();
  const auto held = each_noted<Shengji>(notation, as_items(hands, "hands"), "a hand");
  Position position = Shengji::as_position(notation, turn, level, trump, dealer, kitty, points,
                                           trick, played, shown, lacks, revoked);
  position.hands = each_cards(position.order, held, notation);
  return make_state(game.rules, position);
}

State after_revoke(State state, py::handle move) {
  const Cards cards = Shengji::as_move_cards(state.order, move, state.hands[state.turn()]);
  check_revoke(state, state.hands[state.turn()], cards);
  state.revoke(cards);
  return state;
}

// A named tuple.
py::handle trick_class() {
  static PyStructSequence_Field fields[] = {
      {"plays", "The play of each seat, by seat."},
      {"leader", "The seat that led."},
      {"winner", "The seat that took the trick."},
      {"points", "The points in the plays, whichever side took them."},
      {}};
  static PyStructSequence_Desc description = {"shangyou.Trick", "A finished trick of Sheng Ji.",
                                              fields, std::size(fields) - 1};
  static PyTypeObject* const type = PyStructSequence_NewType(&description);
  if (!type) throw py::error_already_set();
  return reinterpret_cast<PyObject*>(type);
}

}  // namespace

py::object Shengji::wrap_last_trick(const PublicState& table) {
  const LastTrick& last = table.last_trick;
  if (!last.plays[0]) return py::none();
  const py::tuple plays =
      for_each_seat(table.players(), [&](int seat) { return wrap_move(table, last.plays[seat]); });
  return trick_class()(py::make_tuple(plays, last.leader, last.winner, last.points));
}

py::tuple Shengji::wrap_lacks(const Order& order, const std::vector<Lack>& lacks) {
  return as_tuple(lacks, [&](const Lack& lack) {
    return py::make_tuple(lack.seat, wrap_suit(order, lack.suit), lack.width);
  });
}

py::iterator Shengji::iter_moves(const State& state) { return py::cast(MoveIterator(state)); }

bool Shengji::is_legal(const State& state, py::handle move) {
  try {
    const Cards hand = state.hands[state.turn()];
    return shengji::is_legal(state, hand, as_move_cards(state.order, move, hand));
  } catch (const IllegalMoveError&) {  // more copies of a card than any hand holds
    return false;
  }
}

Cards Shengji::read_move(const State& state, py::handle move) {
  const Cards cards = as_move_cards(state.order, move, state.hands[state.turn()]);
  check_move(state, state.hands[state.turn()], cards);
  return cards;
}

Position Shengji::as_position(Notation& notation, py::handle turn, py::handle level,
                              py::handle trump, py::handle dealer, py::handle kitty,
                              py::handle points, py::handle trick, py::handle played,
                              py::handle shown, py::handle lacks, py::handle revoked) {
  const Order order = as_order(level, trump);
  const py::object buried = noted<Shengji>(notation, kitty, "kitty");
  const auto plays = each_noted<Shengji>(notation, as_items(trick, "trick"), "a play");
  const auto known =
      each_noted<Shengji>(notation, as_items(shown, "shown"), "a seat's shown cards");
  const py::object gone =
      played.is_none() ? py::none() : noted<Shengji>(notation, played, "played");
  Position position{.order = order,
                    .turn = as_optional_integer(turn, "turn").value_or(0),
                    .dealer = as_integer(dealer, "dealer"),
                    .kitty = as_cards(order, buried, "kitty", notation),
                    .points = as_integer(points, "points"),
                    .trick = each_cards(order, plays, notation),
                    .shown = each_cards(order, known, notation),
                    .revoked = as_integers(revoked, "revoked")};
  if (!played.is_none()) position.played = as_cards(order, gone, "played", notation);
  for (const auto& lack : as_items(lacks, "lacks")) position.lacks.push_back(as_lack(order, lack));
  return position;
}

py::dict Shengji::arguments(const State& state) {
  const Position position = describe(state);
  const auto text = [&](Cards cards) { return to_text(state.order, cards); };
  const auto texts = [&](const std::vector<Cards>& all) { return py::list(as_tuple(all, text)); };
  py::dict keywords;
  keywords["hands"] = texts(position.hands);
  if (position.turn) keywords["turn"] = position.turn;
  keywords["level"] = level_text(state.order.level());
  keywords["trump"] = wrap_trump(state.order.trump());
  if (position.dealer) keywords["dealer"] = position.dealer;
  if (position.kitty) keywords["kitty"] = text(position.kitty);
  if (position.points) keywords["points"] = position.points;
  if (!position.trick.empty()) keywords["trick"] = texts(position.trick);
  if (position.played) keywords["played"] = text(*position.played);
  if (!position.shown.empty()) keywords["shown"] = texts(position.shown);
  if (!position.lacks.empty())
    keywords["lacks"] = py::list(wrap_lacks(state.order, position.lacks));
  if (!position.revoked.empty()) keywords["revoked"] = position.revoked;
  return keywords;
}

std::tuple<shengji::Goal, int, std::string> Shengji::goal(const State& state, py::handle seat,
                                                          py::handle objective) {
  const int chosen = checked_seat<Error>(
      "seat", as_optional_integer(seat, "seat").value_or(state.turn()), state.players());
  const std::string name(objective.is_none() ? "points" : as_text(objective, "objective"));
  const auto& names = shengji::kObjectiveNames;
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw Error(not_a_choice("objective", name, {"points", "win", "payoff"}, " in Sheng Ji"));
  const auto asked = static_cast<shengji::Objective>(found - names.begin());
  return {shengji::Goal::of(state, chosen, asked), chosen, name};
}

void bind_shengji(py::module_& module) {
  bind_shengji_cards(module);
  module.attr("Trick") = trick_class();
  py::class_<MoveIterator>(module, "ShengjiMoves", py::is_final(), not_instantiable())
      .def("__iter__", [](py::object self) { return self; })
      .def("__next__", &MoveIterator::next);
  const auto none = py::none();
  const auto empty = py::tuple();
  bind_game<Shengji>(module, "Shengji")
      .def(
          "hand",
          [](const Game<Shengji>&, py::handle cards, py::handle level, py::handle trump) {
            const Order order = Shengji::as_order(level, trump);
            return Shengji::Hand{order, Shengji::as_cards(order, cards, "a hand")};
          },
          py::arg("cards"), py::kw_only(), py::arg("level") = "2", py::arg("trump") = none,
          "These cards as a hand, in the order of this level and trump suit.")
      .def("position", &position, py::arg("hands"), py::arg("turn") = 0, py::kw_only(),
           py::arg("level") = "2", py::arg("trump") = none, py::arg("dealer") = 0,
           py::arg("kitty") = "", py::arg("points") = 0, py::arg("trick") = empty,
           py::arg("played") = none, py::arg("shown") = empty, py::arg("lacks") = empty,
           py::arg("revoked") = empty, "Any position, with one hand for each seat.");
  bind_state<Shengji>(module, "Shengji")
      .def("after_revoke", &after_revoke, py::arg("move"),
           "The state after a follow that broke its duties: it cannot win, and costs 10 points.");
  add_shengji_facts<State>();
  add_property<State>("kitty", "The buried cards.",
                      [](const State& state) { return Shengji::wrap_hand(state, state.kitty); });
}

}  // namespace shangyou::bindings
