#include "climbing.hpp"

#include "many_hands.hpp"
#include "shangyou/core/cards.hpp"

namespace shangyou::bindings {

climbing::Hand Climbing::as_cards(py::handle cards, const char* what, const Notation& notation) {
  if (const auto* move = value_if<Move>(cards)) return move->cards;
  if (const auto* hand = value_if<Hand>(cards)) return hand->cards;
  return climbing::parse_hand(notation, as_card_text(cards, what));
}

// A move from another position stands for its cards, and with wild cards for its reading too.
static climbing::Laid laid_as(const climbing::Move& move, const climbing::Rules& rules) {
  return rules.wild && !move.is_pass() ? climbing::Laid(move) : move.cards;
}

climbing::Laid Climbing::as_move_cards(py::handle move, const Notation& notation,
                                       const Rules& rules, climbing::Hand hand, const Move& top) {
  if (const auto* made = value_if<Move>(move)) return laid_as(*made, rules);
  const std::string text = as_card_text(move, "a move");
  if (means_pass(text)) return 0;
  if (const auto laid = parse_play(notation, text, rules, hand, top); laid.cards) return laid;
  throw NotationError("no_cards", "a move needs cards, or the word pass");
}

climbing::Laid Climbing::as_move_cards(py::handle move) {
  return as_move_cards(move, Notation(), {.patterns = climbing::kEveryPattern}, climbing::kDeck);
}

SHANGYOU_FLATTEN py::object Climbing::wrap_move(const Move& move) {
  return shared_object(move, move.hash() ^ Word{move.named} << 63,
                       [](const Move& a, const Move& b) { return a == b && a.named == b.named; });
}

py::iterator Climbing::iter_moves(const State& state) {
  const std::uint64_t moves = state.count_moves();
  if (moves <= kMostListed) return py::iter(list_moves<Climbing>(state));
  // Only special moves are so many.
  const py::cpp_function nth([state](std::uint64_t index) {
    return wrap_move(nth_special_move(state.situation(state.hands[state.turn()]), index));
  });
  const auto builtins = py::module_::import("builtins");
  return builtins.attr("map")(nth, builtins.attr("range")(moves));
}

bool Climbing::is_legal(const State& state, py::handle move) {
  try {
    const climbing::Hand hand = state.hands[state.turn()];
    return find_move(state, hand, as_move_cards(move, state, hand)).has_value();
  } catch (const PositionError&) {  // more cards of a rank than any hand holds
    return false;
  }
}

climbing::Move Climbing::read_move(const State& state, py::handle move) {
  const climbing::Hand hand = state.hands[state.turn()];
  const auto* made = value_if<Move>(move);  // which needs no notation
  return climbing::read_move(state, hand,
                             made ? laid_as(*made, state.rules) : as_move_cards(move, state, hand));
}

climbing::Seating as_seating(py::handle turn, py::handle by, py::handle passed,
                             py::handle finish_order) {
  climbing::Seating seating{as_optional_integer(turn, "turn").value_or(0),
                            as_optional_integer(by, "by"), as_integers(passed, "passed")};
  if (!finish_order.is_none()) seating.finish_order = as_integers(finish_order, "finish_order");
  return seating;
}

climbing::Position Climbing::as_position(const Rules& rules, Notation& notation, py::handle turn,
                                         py::handle to_beat, py::handle by, py::handle passed,
                                         py::handle finish_order, py::handle bombs,
                                         py::handle played, py::handle shown, py::handle pattern,
                                         py::handle plays, py::handle bonuses) {
  const auto note = [&](py::handle cards, const char* what) -> py::object {
    return cards.is_none() ? py::none() : noted<Climbing>(notation, cards, what);
  };
  const py::object top = note(to_beat, "to_beat"), gone = note(played, "played"),
                   known = noted<Climbing>(notation, shown, "shown");
  const climbing::Seating seating = as_seating(turn, by, passed, finish_order);
  climbing::Position position{.turn = seating.turn,
                              .by = seating.by,
                              .passed = seating.passed,
                              .finish_order = seating.finish_order};
  climbing::Laid laid;
  if (py::isinstance<py::str>(top))
    laid = parse_play(notation, as_text(top, "to_beat"), rules, rules.deck());
  else if (!top.is_none())
    laid = as_cards(top, "to_beat");
  if (laid.cards && (rules.wild || rules.kickers == climbing::KickerRule::kFree))
    if (const auto* made = value_if<Move>(top)) {
      laid = laid_as(*made, rules);
      laid.pattern = made->pattern;
    }
  position.to_beat = laid.cards;
  position.pattern = laid.pattern;
  position.top_rank = laid.top_rank;
  position.bombs = as_integer(bombs, "bombs");
  if (!played.is_none()) position.played = as_cards(gone, "played", notation);
  position.shown = as_cards(known, "shown", notation);
  if (!pattern.is_none()) position.pattern = climbing::find_pattern(as_text(pattern, "pattern"));
  if (!bonuses.is_none()) position.bonuses = as_integers(bonuses, "bonuses");
  if (!plays.is_none()) position.plays = as_integers(plays, "plays");
  return position;
}

py::dict Climbing::arguments(const State& state) {
  const climbing::Position position = describe(state);
  py::dict keywords;
  keywords["hands"] = py::list(
      as_tuple(position.hands, [](climbing::Hand hand) { return climbing::to_text(hand); }));
  if (position.turn) keywords["turn"] = position.turn;
  if (position.to_beat) keywords["to_beat"] = to_text(play_on_table(state));
  if (position.pattern && !position.top_rank)
    keywords["pattern"] = climbing::kPatternNames[*position.pattern];
  if (position.by) keywords["by"] = position.by;
  if (!position.passed.empty()) keywords["passed"] = position.passed;
  if (position.finish_order) keywords["finish_order"] = position.finish_order;
  if (position.bombs) keywords["bombs"] = position.bombs;
  if (position.plays) keywords["plays"] = position.plays;
  if (position.bonuses) keywords["bonuses"] = position.bonuses;
  if (position.played) keywords["played"] = climbing::to_text(*position.played);
  if (position.shown) keywords["shown"] = climbing::to_text(position.shown);
  return keywords;
}

std::pair<climbing::Objective, std::string> Climbing::objective(const Rules& rules,
                                                                py::handle given) {
  const std::string name(given.is_none() ? "win" : as_text(given, "objective"));
  const auto found = std::ranges::find(climbing::kObjectiveNames, name);
  if (found == climbing::kObjectiveNames.end())
    throw Error(not_a_choice("objective", name, {"win", "place", "payoff"}, " in a climbing game"));
  const auto asked = static_cast<climbing::Objective>(found - climbing::kObjectiveNames.begin());
  if (asked == climbing::Objective::kPlace && rules.has_teams())
    throw Error("options_conflict",
                "with {option}=True a side wins together, so there is no objective place", "teams");
  if (asked == climbing::Objective::kPlace && !can_play_for(rules, asked))
    throw Error("needs_option", "the {argument} place needs a game with {option}=True", "objective",
                "play_on");
  if (!can_play_for(rules, asked))
    throw Error("not_for_this_game",
                "the objective payoff needs a stake that bombs raise, which {game} has not; "
                "use win{}",
                name_of(rules),
                can_play_for(rules, climbing::Objective::kPlace) ? " or place" : "");
  return {asked, name};
}

std::tuple<climbing::Goal, int, std::string> Climbing::goal(const State& state, py::handle seat,
                                                            py::handle given) {
  const int chosen = checked_seat<Error>(
      "seat", as_optional_integer(seat, "seat").value_or(state.turn()), state.players());
  const auto [asked, name] = objective(state.rules, given);
  return {climbing::Goal::of(state.rules, chosen, asked), chosen, name};
}

climbing::Hand checked_hand(const climbing::Rules& rules, py::handle cards) {
  const climbing::Hand hand = Climbing::as_cards(cards, "a hand", notation_of(rules));
  check_hand(rules, hand);
  return hand;
}

std::vector<climbing::Hand> checked_hands(const climbing::Rules& rules, py::handle given,
                                          bool counted) {
  const auto from_counts = [&](auto copies) {
    climbing::Hand hand = 0;
    for (int rank = 0; rank < climbing::kRanks; ++rank) {
      const climbing::Hand card = climbing::only(rank);
      hand += card * checked_copies(copies(rank), climbing::count(rules.deck(), rank),
                                    [card] { return climbing::to_text(card); });
    }
    check_hand(rules, hand);
    return hand;
  };
  return read_hands(
      given, counted, climbing::kRanks,
      [&](py::handle cards) { return checked_hand(rules, cards); }, from_counts);
}

namespace {

climbing::State climbing_position(const Game<Climbing>& game, py::handle hands, py::handle turn,
                                  py::handle to_beat, py::handle by, py::handle passed,
                                  py::handle finish_order, py::handle bombs, py::handle played,
                                  py::handle shown, py::handle pattern, py::handle plays,
                                  py::handle bonuses) {
  Notation notation = notation_of(game.rules);
  const auto held = each_noted<Climbing>(notation, as_items(hands, "hands"), "a hand");
  climbing::Position position =
      Climbing::as_position(game.rules, notation, turn, to_beat, by, passed, finish_order, bombs,
                            played, shown, pattern, plays, bonuses);
  for (const auto& hand : held)
    position.hands.push_back(Climbing::as_cards(hand, "a hand", notation));
  return make_state(game.rules, position);
}

py::list leads(const Game<Climbing>& game, py::handle cards) {
  const climbing::Hand hand = checked_hand(game.rules, cards);
  if (game.rules.plays != climbing::Plays::kPlain)
    refuse_long_list(count_plays(game.rules, hand, {}));
  py::list moves;
  each_play(game.rules, hand, {}, [&](const climbing::Move& move) {
    moves.append(Climbing::wrap_move(move));
    return true;
  });
  return moves;
}

// The first lead of each pattern, from a hand of the whole deck. Sets need only one deck.
py::list example_leads(const Game<Climbing>& game) {
  const climbing::Hand hand = game.rules.plays_sets() ? climbing::kDeck : game.rules.deck();
  py::list moves;
  for (unsigned left = game.rules.patterns; left; left &= left - 1) {
    climbing::Rules alone = game.rules;
    alone.patterns = lowest_bit(left);
    each_play(alone, hand, {}, [&](const climbing::Move& move) {
      moves.append(Climbing::wrap_move(move));
      return false;
    });
  }
  return moves;
}

void bind_climbing_cards(py::module_& module) {
  using Held = Climbing::Hand;
  value_class<Held>(module, "ClimbingHand", "Cards without their suits.",
                    [](Held hand) { return hand.cards; })
      .def("__len__", [](Held hand) { return climbing::size(hand.cards); })
      .def("__iter__", [](Held hand) { return py::iter(py::str(climbing::to_text(hand.cards))); })
      .def("__str__", [](Held hand) { return climbing::to_text(hand.cards); })
      .def("__repr__",
           [](Held hand) { return concat("Hand('", climbing::to_text(hand.cards), "')"); })
      .def("__reduce__",
           [](Held hand) { return pickled("climbing hand", climbing::to_text(hand.cards)); });
  value_class<climbing::Move>(module, "ClimbingMove", "A play, or a pass.",
                              [](const climbing::Move& move) { return move.hash(); })
      .def("__len__", [](const climbing::Move& move) { return climbing::size(move.cards); })
      .def("__bool__", [](const climbing::Move&) { return true; })
      .def("__iter__",
           [](const climbing::Move& move) {
             return py::iter(py::str(climbing::to_text(move.cards)));
           })
      .def("__str__", [](const climbing::Move& move) { return climbing::to_text(move); })
      .def("__repr__",
           [](const climbing::Move& move) {
             return concat("Move('", climbing::to_text(move), "')");
           })
      .def("__reduce__", [](const climbing::Move& move) {
        return pickled("climbing move", climbing::to_text(move),
                       climbing::kPatternNames[move.pattern], +move.rank);
      });
  add_property<climbing::Move>(
      "pattern", "The kind of play, such as single, straight or pass.",
      [](const climbing::Move& move) { return climbing::kPatternNames[move.pattern]; });
  add_property<climbing::Move>(
      "rank", "The rank of the body, which for a chain is its top card, or None for a pass.",
      [](const climbing::Move& move) -> std::optional<std::string> {
        if (move.is_pass()) return std::nullopt;
        return climbing::to_text(climbing::only(move.top_rank()));
      });
  module.def("climbing_hand",
             [](py::handle text) { return Held{Climbing::as_cards(text, "a hand")}; });
  module.def(
      "climbing_move",
      [](py::handle text, py::handle pattern, py::handle rank) {
        return Climbing::wrap_move(climbing::move_of_pattern(Climbing::as_move_cards(text),
                                                             as_text(pattern, "pattern"),
                                                             as_optional_integer(rank, "rank")));
      },
      py::arg("cards"), py::arg("pattern"), py::arg("rank") = py::none());
}

}  // namespace

void bind_climbing(py::module_& module) {
  bind_climbing_cards(module);
  bind_state<Climbing>(module, "Climbing");
  add_climbing_facts<climbing::State>();
  bind_game<Climbing>(module, "Climbing")
      .def("leads", &leads, py::arg("hand"), "Every lead of one hand.");
  module.def("example_leads", &example_leads);
  module.def("readings", [](const climbing::View& view, py::handle move) {
    const climbing::State state = Climbing::stand_in(view);
    return as_tuple(readings_of(state, view.hand, Climbing::read_move(state, move).cards),
                    [](const climbing::Move& each) { return Climbing::wrap_move(each); });
  });
  const auto none = py::none();
  add_maker<Climbing>(
      "hand", "These cards as a hand.",
      [](const Game<Climbing>& game, py::handle cards) {
        return Climbing::Hand{Climbing::as_cards(cards, "a hand", notation_of(game.rules))};
      },
      py::arg("cards"));
  add_maker<Climbing>(
      "position", "Any position, with one hand for each seat.", &climbing_position,
      py::arg("hands"), py::arg("turn") = 0, py::kw_only(), py::arg("to_beat") = none,
      py::arg("by") = none, py::arg("passed") = py::tuple(), py::arg("finish_order") = none,
      py::arg("bombs") = 0, py::arg("played") = none, py::arg("shown") = "",
      py::arg("pattern") = none, py::arg("plays") = none, py::arg("bonuses") = none);
}

}  // namespace shangyou::bindings
