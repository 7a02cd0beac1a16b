#include "shangyou/core/cards.hpp"
#include "shengji.hpp"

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
  if (py::isinstance<Move>(cards)) return cards.cast<const Move&>().in(order);
  if (py::isinstance<Hand>(cards)) return cards.cast<const Hand&>().in(order);
  return parse_hand(order, as_card_text(cards, what), notation);
}

Cards Shengji::as_move_cards(const Order& order, py::handle move, Cards hand,
                             const Notation& notation) {
  if (py::isinstance<Move>(move)) return move.cast<const Move&>().in(order);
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

// What the cards would be as a lead.
std::string_view pattern_of(const Play& move) {
  if (!move.cards) return "pass";
  if (!move.order.one_suit(move.cards.faces())) return "mixed";
  const Shape shape = shape_of(move.order, move.cards);
  return shape.is_throw() ? "throw" : form_name(shape.first);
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

}  // namespace

void bind_shengji_cards(py::module_& module) {
  bind_cards<Hand>(module, "Hand", "shengji hand", "Cards with their suits, in trump order.");
  bind_cards<Play>(module, "Move", "shengji move", "Some cards played, shown or buried.")
      .def("__bool__", [](const Play&) { return true; });
  add_property<Play>("pattern", "What the cards would be as a lead, such as pair, throw or mixed.",
                     [](const Play& move) { return pattern_of(move); });
  bind_order(module);
  module.def("shengji_hand", [](const Order& order, py::handle text) {
    return Hand{order, Shengji::as_cards(order, text, "a hand")};
  });
  module.def("shengji_move", [](const Order& order, py::handle text) {
    return Shengji::wrap_move(order, Shengji::as_move_cards(order, text));
  });
}

}  // namespace shangyou::bindings
