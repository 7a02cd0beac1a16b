// Rounds that were played with real cards: keeping their score, and finding their hands.

#include "match.hpp"
#include "shangyou/shengji/recorded_round.hpp"

namespace shangyou::bindings {
namespace {

using namespace shengji;

GameScore make_score(py::handle /* the class */, py::handle game, py::handle dealer,
                     py::handle levels) {
  if (value_if<Game<Climbing>>(game) || value_if<Game<Guandan>>(game))
    throw RulesError("not_for_this_game",
                     "only shengji and tractor are scored by points, not {game}",
                     std::string(py::str(game.attr("name"))));
  const auto* chosen = value_if<Game<Shengji>>(game);
  if (!chosen) refuse_type(game, "game", "a game from sy.game()");
  const Rules& rules = chosen->rules;
  return {rules,
          {as_levels(levels),
           checked_seat<Error>("dealer", as_integer(dealer, "dealer"), rules.players)}};
}

GameScore score_after(GameScore self, const py::args& totals) {
  constexpr Points kLimit = Points{1} << 60;
  for (const py::handle points : totals) {
    const Points total = as_bounded(points, "points", -kLimit, kLimit);
    if (total % 5)
      throw Error("bad_points", "a round's points must be a multiple of 5, not {points}", total);
    if (self.score.is_over)
      throw Error("game_over", "the match is over, so it has no more rounds to score");
    self.score.add_round(self.rules, total);
  }
  return self;
}

py::tuple levels_of(const GameScore& self) { return as_tuple(self.score.levels, level_text); }

void bind_score(py::module_& module) {
  using Self = GameScore;
  const py::class_<Self> type(
      module, "Score", py::is_final(),
      "Where a match stands between rounds. Side 0 has the even seats and side 1 the odd ones.");
  with_constructor(type, &make_score, py::arg("game"), py::arg("dealer") = 0,
                   py::arg("levels") = py::make_tuple("2", "2"))
      .def("after", &score_after,
           "The score after rounds in which the attackers took these totals, kitty included.")
      .def(
          "__eq__", [](const Self& self, const Self& other) { return self == other; },
          py::is_operator())
      .def("__hash__",
           [](const Self& self) { return self.score.level() * kMostPlayers + self.score.dealer; })
      // A match ends as its defenders hold the last level, which a round of no points repeats.
      .def("__repr__",
           [](const Self& self) {
             return concat("sy.Score(", game_text<Shengji>(self.rules),
                           ", dealer=", self.score.dealer,
                           ", levels=", std::string(py::repr(levels_of(self))),
                           self.score.is_over ? ").after(0)" : ")");
           })
      .def("__reduce__", [](const Self& self) {
        const py::tuple last_round(py::cast(std::vector<int>(self.score.is_over)));
        return pickled("score", Game<Shengji>{self.rules}, self.score.dealer, levels_of(self),
                       last_round);
      });
  add_property<Self>("game", "The game, with its options.",
                     [](const Self& self) { return Game<Shengji>{self.rules}; });
  add_property<Self>("dealer",
                     "The dealer of the next round, or of the last once the match is over.",
                     [](const Self& self) { return self.score.dealer; });
  add_property<Self>("levels", "Each side's level.",
                     [](const Self& self) { return levels_of(self); });
  add_property<Self>("level", "The level of the next round, which is the defenders'.",
                     [](const Self& self) { return level_text(self.score.level()); });
  add_property<Self>("is_over", "Whether a side has won the match.",
                     [](const Self& self) { return self.score.is_over; });
  add_property<Self>(
      "winner", "The side that has won the match, or None until one has.", [](const Self& self) {
        return self.score.is_over ? std::optional(self.score.defenders()) : std::nullopt;
      });
}

// The keywords of game.position() for the position in which these plays use up every hand. A play
// is its cards and whether it is a revoke. `given` has the keywords that a record states, and
// `leader` is the seat of its first move if it names one.
py::dict position_used_by(const Game<Shengji>& game, const Order& order,
                          const std::vector<std::pair<Shengji::Move, bool>>& listed,
                          py::object leader, const py::dict& given) {
  const Rules& rules = game.rules;
  if (given.contains("trick"))
    throw Error("needs_hands", "a position with a trick on the table needs its hands");
  std::vector<RecordedPlay> plays;
  for (const auto& [move, revoke] : listed) plays.push_back({move.in(order), revoke});
  const std::vector<Cards> hands = hands_used_by(rules, order, plays);

  const py::dict keywords = given.attr("copy")();
  const py::object get = keywords.attr("get"), set_default = keywords.attr("setdefault");
  if (hands[0].size() == rules.hand_size()) {
    // The first lead of a round is the dealer's, and what was never played was buried.
    leader = set_default("dealer", get("turn", leader.is_none() ? py::int_(0) : leader));
    set_default("kitty",
                Shengji::Hand{order, make_state(rules, {.order = order, .hands = hands}).played});
  } else if (!given.contains("points")) {
    throw Error("needs_hands",
                "the moves use {} cards of each hand, which is not a whole round: give the hands "
                "or, if these are the last tricks, the attackers' points before them",
                hands[0].size());
  }
  const py::object turn = set_default("turn", leader.is_none() ? get("dealer", 0) : leader);
  const int first =
      checked_seat("turn", as_optional_integer(turn, "turn").value_or(0), rules.players);
  keywords["hands"] = for_each_seat(rules.players, [&](int seat) {
    return Shengji::Hand{order, hands[(seat + rules.players - first) % rules.players]};
  });
  return keywords;
}

}  // namespace

std::array<int, shengji::kSides> as_levels(py::handle levels) {
  const auto items = as_items(levels, "levels");
  if (items.size() != shengji::kSides)
    throw Error("bad_argument", "a score has two {argument}, the even seats' first, not {}",
                "levels", items.size());
  return {Shengji::as_level(items[0]), Shengji::as_level(items[1])};
}

void bind_shengji_rounds(py::module_& module) {
  bind_score(module);
  module.def("position_used_by", &position_used_by);
}

}  // namespace shangyou::bindings
