#include "guandan.hpp"

#include "shengji.hpp"

namespace shangyou::bindings {

int Guandan::as_level(const Rules& rules, py::handle level) {
  if (!level.is_none()) return Shengji::as_level(level);
  if (rules.level == rules.kRandomLevel)
    throw PositionError("needs_level", "this game's level is random, so give the level");
  return rules.level;
}

Cards Guandan::as_cards(py::handle cards, const char* what, const Notation& notation) {
  if (const auto* move = value_if<Move>(cards)) return move->cards;
  if (const auto* hand = value_if<Hand>(cards)) return hand->cards;
  return guandan::parse_hand(as_card_text(cards, what), notation);
}

guandan::Laid Guandan::as_move_cards(py::handle move, Cards hand, const Notation& notation) {
  if (const auto* made = value_if<Move>(move))
    return made->is_pass() ? guandan::Laid() : guandan::Laid(*made);
  const std::string text = as_card_text(move, "a move");
  if (means_pass(text)) return {};
  try {
    if (const auto laid = guandan::parse_play(text, hand, notation); laid.cards) return laid;
  } catch (const PositionError& error) {  // a third copy of a card
    throw IllegalMoveError(error.reason());
  }
  throw NotationError("no_cards", "a move needs cards, or the word pass");
}

py::object Guandan::wrap_move(const Move& move) {
  return shared_object(move, move.hash() ^ Word{move.named} << 63,
                       [](const Move& a, const Move& b) { return a == b && a.named == b.named; });
}

py::iterator Guandan::iter_moves(const State& state) {
  return py::iter(list_moves<Guandan>(state));
}

bool Guandan::is_legal(const State& state, py::handle move) {
  return accepts([&] { read_move(state, move); });
}

guandan::Move Guandan::read_move(const State& state, py::handle move) {
  const Cards hand = state.hands[state.turn()];
  return guandan::read_move(state, hand, as_move_cards(move, hand));
}

guandan::Position Guandan::as_position(const Rules& rules, Notation& notation, py::handle turn,
                                       py::handle level, py::handle to_beat, py::handle by,
                                       py::handle passed, py::handle finish_order,
                                       py::handle played) {
  const auto note = [&](py::handle cards, const char* what) -> py::object {
    return cards.is_none() ? py::none() : noted<Guandan>(notation, cards, what);
  };
  const py::object top = note(to_beat, "to_beat"), gone = note(played, "played");
  guandan::Position position{.level = as_level(rules, level),
                             .seating = as_seating(turn, by, passed, finish_order)};
  if (py::isinstance<py::str>(top))
    position.to_beat = guandan::parse_play(as_text(top, "to_beat"), guandan::kDeck, notation);
  else if (!top.is_none())
    position.to_beat = value_if<Move>(top) ? as_move_cards(top, {}) : as_cards(top, "to_beat");
  if (!gone.is_none()) position.played = as_cards(gone, "played", notation);
  return position;
}

py::dict Guandan::arguments(const State& state) {
  const guandan::Position position = describe(state);
  const auto text = [&](Cards cards) { return guandan::to_text(cards, state.level); };
  py::dict keywords;
  keywords["hands"] = py::list(as_tuple(position.hands, text));
  if (position.seating.turn) keywords["turn"] = position.seating.turn;
  keywords["level"] = level_text(state.level);
  if (position.to_beat.cards) keywords["to_beat"] = to_text(play_on_table(state));
  if (position.seating.by) keywords["by"] = position.seating.by;
  if (position.seating.finish_order) keywords["finish_order"] = position.seating.finish_order;
  if (position.played) keywords["played"] = text(*position.played);
  return keywords;
}

std::pair<guandan::Objective, std::string> Guandan::objective(const Rules&, py::handle given) {
  const std::string name(given.is_none() ? "win" : as_text(given, "objective"));
  if (name != "win" && name != "payoff")
    throw Error(not_a_choice("objective", name, {"win", "payoff"}, " in Guandan"));
  return {name == "win" ? guandan::Objective::kWin : guandan::Objective::kPayoff, name};
}

std::tuple<guandan::Goal, int, std::string> Guandan::goal(const State& state, py::handle seat,
                                                          py::handle given) {
  const int chosen = checked_seat<Error>(
      "seat", as_optional_integer(seat, "seat").value_or(state.turn()), state.players());
  const auto [asked, name] = objective(state.rules, given);
  return {guandan::Goal::of(chosen, asked), chosen, name};
}

namespace {

guandan::State guandan_position(const Game<Guandan>& game, py::handle hands, py::handle turn,
                                py::handle level, py::handle to_beat, py::handle by,
                                py::handle passed, py::handle finish_order, py::handle played) {
  Notation notation = guandan::blank_notation();
  const auto held = each_noted<Guandan>(notation, as_items(hands, "hands"), "a hand");
  guandan::Position position = Guandan::as_position(game.rules, notation, turn, level, to_beat, by,
                                                    passed, finish_order, played);
  for (const auto& hand : held)
    position.hands.push_back(Guandan::as_cards(hand, "a hand", notation));
  return make_state(game.rules, position);
}

py::list guandan_leads(const Game<Guandan>& game, py::handle hand, py::handle level) {
  guandan::State alone;
  alone.level = static_cast<std::uint8_t>(Guandan::as_level(game.rules, level));
  alone.turns.live = guandan::seat_bit(0);
  alone.hands[0] = Guandan::as_cards(hand, "a hand");
  return list_moves<Guandan>(alone);
}

// The first lead of each pattern, from a hand of the whole deck.
py::list guandan_examples(const Game<Guandan>&) {
  const guandan::Plays plays(guandan::kDeck, guandan::kAce);
  py::list moves;
  Word shown = 0;
  plays.each_played_reading([&](const guandan::Reading& reading) {
    if (std::exchange(shown, shown | bit(reading.pattern)) & bit(reading.pattern)) return true;
    plays.each(reading, [&](const guandan::Move& move) {
      moves.append(Guandan::wrap_move(move));
      return false;
    });
    return true;
  });
  return moves;
}

// The viewer's moves that have the cards of this one.
py::list guandan_readings(const guandan::View& view, py::handle move) {
  const Cards cards = Guandan::read_move(view.own_part(), move).cards;
  py::list moves;
  view.each_move([&](const guandan::Move& each) {
    if (each.cards == cards) moves.append(Guandan::wrap_move(each));
    return true;
  });
  return moves;
}

Guandan::Hand hand_at(py::handle cards, py::handle level) {
  return {Guandan::as_cards(cards, "a hand"),
          level.is_none() ? std::nullopt : std::optional(Shengji::as_level(level))};
}

void bind_guandan_cards(py::module_& module) {
  using Held = Guandan::Hand;
  using Move = guandan::Move;
  static constexpr auto text = [](const Held& hand) {
    return guandan::to_text(hand.cards, hand.level);
  };
  value_class<Held>(module, "GuandanHand", "Cards with their suits, weakest first.",
                    [](const Held& hand) { return hand.cards.hash(); })
      .def("__len__", [](const Held& hand) { return hand.cards.size(); })
      .def("__iter__",
           [](const Held& hand) {
             return py::iter(py::cast(guandan::card_names(hand.cards, hand.level)));
           })
      .def("__str__", text)
      .def("__repr__", [](const Held& hand) { return concat("Hand('", text(hand), "')"); })
      .def("__reduce__", [](const Held& hand) {
        return pickled("guandan hand", text(hand),
                       hand.level ? std::optional(level_text(*hand.level)) : std::nullopt);
      });
  value_class<Move>(module, "GuandanMove", "A play, or a pass.",
                    [](const Move& move) { return move.hash(); })
      .def("__len__", [](const Move& move) { return move.cards.size(); })
      .def("__bool__", [](const Move&) { return true; })
      .def("__iter__",
           [](const Move& move) { return py::iter(py::cast(guandan::card_names(move.cards))); })
      .def("__str__", [](const Move& move) { return to_text(move); })
      .def("__repr__", [](const Move& move) { return concat("Move('", to_text(move), "')"); })
      .def("__reduce__", [](const Move& move) {
        Move spelt_out = move;
        spelt_out.named = true;
        return pickled("guandan move", to_text(spelt_out), move.named);
      });
  add_property<Move>("pattern", "The kind of play, such as single, straight_flush or pass.",
                     [](const Move& move) { return guandan::kPatternNames[move.pattern]; });
  add_property<Move>(
      "rank", "The rank of the body, which for a chain is its top card, or None for a pass.",
      [](const Move& move) {
        return move.is_pass() ? std::nullopt : std::optional(kRankLetters[move.rank]);
      });
  module.def("guandan_hand", &hand_at);
  module.def("guandan_move", [](py::handle cards, bool named) {
    Move move = guandan::move_of_reading(Guandan::as_move_cards(cards, guandan::kDeck));
    move.named = named;
    return Guandan::wrap_move(move);
  });
}

}  // namespace

void bind_guandan(py::module_& module) {
  bind_guandan_cards(module);
  bind_state<Guandan>(module, "Guandan");
  add_race_facts<Guandan, guandan::State>();
  add_guandan_level<guandan::State>();
  const auto none = py::none();
  bind_game<Guandan>(module, "Guandan")
      .def("leads", &guandan_leads, py::arg("hand"), py::kw_only(), py::arg("level") = none,
           "Every lead of one hand, at this level or the game's.");
  module.def("example_leads", &guandan_examples);
  module.def("readings", &guandan_readings);
  add_maker<Guandan>(
      "hand", "These cards as a hand, in the order of a level if one is given.",
      [](const Game<Guandan>&, py::handle cards, py::handle level) {
        return hand_at(cards, level);
      },
      py::arg("cards"), py::kw_only(), py::arg("level") = none);
  add_maker<Guandan>("position", "Any position, with one hand for each seat.", &guandan_position,
                     py::arg("hands"), py::arg("turn") = 0, py::kw_only(), py::arg("level") = none,
                     py::arg("to_beat") = none, py::arg("by") = none,
                     py::arg("passed") = py::tuple(), py::arg("finish_order") = none,
                     py::arg("played") = none);
}

}  // namespace shangyou::bindings
