#include "shengji.hpp"

#include "shangyou/core/cards.hpp"

namespace shangyou::bindings {

using namespace shengji;

int Shengji::as_level(py::handle level) {
  if (!PyIndex_Check(level.ptr())) return parse_level(as_text(level, "a level"));
  const std::int64_t number = as_integer(level, "a level");
  if (number < 2 || number > 10)
    throw NotationError("not_a_level", "a level is a rank from 2 to 10, J, Q, K or A, not {value}",
                        number);
  return static_cast<int>(number - 2);
}

Order Shengji::as_order(py::handle level, py::handle trump) {
  return {as_level(level), trump.is_none() ? kNoTrump : parse_trump(as_text(trump, "trump"))};
}

py::object Shengji::wrap_trump(int trump) {
  if (trump == kNoTrump) return py::none();
  return py::cast(kSuitLetters[trump]);
}

std::string Shengji::wrap_suit(const Order& order, int suit) {
  return suit == kTrumps ? std::string("trump") : std::string{suit_letter(order, suit)};
}

Cards Shengji::as_cards(const Order& order, py::handle cards, const char* what,
                        const Notation& notation) {
  if (const auto* move = value_if<Move>(cards)) return move->in(order);
  if (const auto* hand = value_if<Hand>(cards)) return hand->in(order);
  return parse_hand(order, as_card_text(cards, what), notation);
}

Cards Shengji::as_move_cards(const Order& order, py::handle move, Cards hand,
                             const Notation& notation) {
  if (const auto* made = value_if<Move>(move)) return made->in(order);
  const std::string text = as_card_text(move, "a move");
  if (means_pass(text)) return {};
  try {
    if (const Cards cards = parse_play(order, text, hand, notation)) return cards;
  } catch (const PositionError& error) {
    throw IllegalMoveError(error.reason());
  }
  throw NotationError("no_cards", "a move needs cards");
}

py::object Shengji::wrap_move(const Order& order, Cards cards) {
  const Word hash = cards.hash(order.fives() + order.trump());
  return shared_object(
      Move{order, cards}, hash_step(0, hash ^ hash >> 31),
      [](const Move& a, const Move& b) { return a.order == b.order && a.cards == b.cards; });
}

namespace {

using Hand = Shengji::Hand;
using Play = Shengji::Move;

std::string text_of(const Hand& hand) { return to_text(hand.order, hand.cards); }
std::string text_of(const Play& move) {
  return move.cards ? to_text(move.order, move.cards) : "pass";
}

template <class T>
py::class_<T> bind_cards(py::module_& module, const std::string& noun, const char* kind,
                         const char* doc) {
  auto type = value_class<T>(module, "Shengji" + noun, doc, [](const T& value) {
    return value.order.to_deck(value.cards).hash();
  });
  type.def("__len__", [](const T& value) { return value.cards.size(); })
      .def("__iter__",
           [](const T& value) { return py::iter(py::cast(card_names(value.order, value.cards))); })
      .def("__str__", [](const T& value) { return text_of(value); })
      .def("__repr__", [noun](const T& value) { return concat(noun, "('", text_of(value), "')"); })
      .def("__reduce__",
           [kind](const T& value) { return pickled(kind, value.order, text_of(value)); });
  return type;
}

Faces as_face(const Order& order, py::handle card) {
  const Cards cards = Shengji::as_cards(order, card, "a card");
  if (cards.size() != 1)
    throw NotationError("not_one_card", "expected one card, not {cards!q}", to_text(order, cards));
  return cards.low;
}

std::optional<int> compare(const Order& order, py::handle card, py::handle other) {
  const Faces first = as_face(order, card), second = as_face(order, other);
  if (!((first | second) & order.trumps()) && !order.one_suit(first | second)) return std::nullopt;
  return (order.top(first) > order.top(second)) - (order.top(first) < order.top(second));
}

py::list units(const Order& order, py::handle cards) {
  const Cards lead = Shengji::as_move_cards(order, cards);
  if (!lead) throw NotationError("no_cards", "a lead needs cards");
  check_one_suit(order, lead);
  py::list moves;
  read_units(order, lead, [&](Unit unit) {
    moves.append(Shengji::wrap_move(order, unit.cards()));
    return true;
  });
  return moves;
}

void bind_order(py::module_& module) {
  const auto level = [](const Order& order) { return level_text(order.level()); };
  const auto trump = [](const Order& order) { return Shengji::wrap_trump(order.trump()); };
  value_class<Order>(module, "ShengjiOrder", "How cards rank in a round. Made by sy.trump_order().",
                     [](const Order& order) { return order.level() * kSuits + order.trump(); })
      .def(
          "sort",
          [](const Order& order, py::handle cards) {
            return Hand{order, Shengji::as_cards(order, cards, "cards")};
          },
          py::arg("cards"), "The cards suit by suit, weakest first, trumps last.")
      .def(
          "suit",
          [](const Order& order, py::handle card) {
            return Shengji::wrap_suit(order, order.suit_of(as_face(order, card)));
          },
          py::arg("card"), "The suit that a card follows: its letter, or \"trump\".")
      .def("compare", &compare, py::arg("card"), py::arg("other"),
           "1, 0 or -1 as a card is stronger than, equal to or weaker than another; None for two "
           "different plain suits.")
      .def("units", &units, py::arg("lead"), "The units of a lead, largest first.")
      .def("__repr__",
           [=](const Order& order) {
             return py::str("sy.trump_order({!r}, {!r})").format(level(order), trump(order));
           })
      .def("__reduce__",
           [=](const Order& order) { return pickled("trump order", level(order), trump(order)); });
  add_property<Order>("level", "The rank that is trump in every suit.", level);
  add_property<Order>("trump", "The trump suit's letter, or None.", trump);
  module.def("trump_order", &Shengji::as_order);
}

void bind_shengji_cards(py::module_& module) {
  bind_cards<Hand>(module, "Hand", "shengji hand", "Cards with their suits, in trump order.");
  bind_cards<Play>(module, "Move", "shengji move", "Some cards played, shown or buried.")
      .def("__bool__", [](const Play&) { return true; });
  add_property<Play>("pattern", "What the cards would be as a lead, such as pair, throw or mixed.",
                     [](const Play& move) { return pattern_name(move.order, move.cards); });
  bind_order(module);
  module.def("shengji_hand", [](const Order& order, py::handle text) {
    return Hand{order, Shengji::as_cards(order, text, "a hand")};
  });
  module.def("shengji_move", [](const Order& order, py::handle text) {
    return Shengji::wrap_move(order, Shengji::as_move_cards(order, text));
  });
}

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

State shengji_position(const Game<Shengji>& game, py::handle hands, py::handle turn,
                       py::handle level, py::handle trump, py::handle dealer, py::handle kitty,
                       py::handle points, py::handle trick, py::handle played, py::handle shown,
                       py::handle lacks, py::handle revoked) {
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

py::handle trick_class() {
  static const py::handle type =
      named_tuple("shangyou.Trick", "A finished trick of Sheng Ji.",
                  {{"plays", "The play of each seat, by seat."},
                   {"leader", "The seat that led."},
                   {"winner", "The seat that took the trick."},
                   {"points", "The points in the plays, whichever side took them."}});
  return type;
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

std::pair<shengji::Objective, std::string> Shengji::objective(const Rules&, py::handle given) {
  const std::string name(given.is_none() ? "points" : as_text(given, "objective"));
  const auto& names = shengji::kObjectiveNames;
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw Error(not_a_choice("objective", name, {"points", "win", "payoff"}, " in Sheng Ji"));
  return {static_cast<shengji::Objective>(found - names.begin()), name};
}

std::tuple<shengji::Goal, int, std::string> Shengji::goal(const State& state, py::handle seat,
                                                          py::handle given) {
  const int chosen = checked_seat<Error>(
      "seat", as_optional_integer(seat, "seat").value_or(state.turn()), state.players());
  const auto [asked, name] = objective(state.rules, given);
  return {shengji::Goal::of(state, chosen, asked), chosen, name};
}

void bind_shengji(py::module_& module) {
  bind_shengji_cards(module);
  module.attr("Trick") = trick_class();
  py::class_<MoveIterator>(module, "ShengjiMoves", py::is_final(), not_instantiable())
      .def("__iter__", [](py::object self) { return self; })
      .def("__next__", &MoveIterator::next);
  bind_state<Shengji>(module, "Shengji")
      .def("after_revoke", &after_revoke, py::arg("move"),
           "The state after a follow that broke its duties: it cannot win, and costs 10 points.");
  add_shengji_facts<State>();
  add_property<State>("kitty", "The buried cards.",
                      [](const State& state) { return Shengji::wrap_hand(state, state.kitty); });
  bind_game<Shengji>(module, "Shengji");
  const auto none = py::none();
  const auto empty = py::tuple();
  add_maker<Shengji>(
      "hand", "These cards as a hand, in the order of this level and trump suit.",
      [](const Game<Shengji>&, py::handle cards, py::handle level, py::handle trump) {
        const Order order = Shengji::as_order(level, trump);
        return Shengji::Hand{order, Shengji::as_cards(order, cards, "a hand")};
      },
      py::arg("cards"), py::kw_only(), py::arg("level") = "2", py::arg("trump") = none);
  add_maker<Shengji>("position", "Any position, with one hand for each seat.", &shengji_position,
                     py::arg("hands"), py::arg("turn") = 0, py::kw_only(), py::arg("level") = "2",
                     py::arg("trump") = none, py::arg("dealer") = 0, py::arg("kitty") = "",
                     py::arg("points") = 0, py::arg("trick") = empty, py::arg("played") = none,
                     py::arg("shown") = empty, py::arg("lacks") = empty,
                     py::arg("revoked") = empty);
}

}  // namespace shangyou::bindings
