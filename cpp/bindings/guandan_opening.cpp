#include "opening.hpp"

namespace shangyou::bindings {
namespace {

guandan::OpeningView guandan_opening_view(const Game<Guandan>& game, py::handle hand,
                                          py::handle seat, py::handle level, py::handle winner,
                                          py::handle payers, py::handle moves) {
  guandan::OpeningSpec spec{.seat = as_integer(seat, "seat"),
                            .level = Guandan::as_level(game.rules, level),
                            .hand = Guandan::as_cards(hand, "hand"),
                            .winner = as_optional_integer(winner, "winner"),
                            .payers = as_integers(payers, "payers")};
  for (const py::object& card : as_items(moves, "moves"))
    spec.moves.push_back(card.is_none() ? Cards() : Guandan::as_cards(card, "a move"));
  return make_opening_view(game.rules, spec);
}

py::dict tribute_arguments(const guandan::OpeningView& view) {
  py::dict keywords;
  keywords["hand"] = guandan::to_text(view.hand, view.level);
  keywords["seat"] = view.seat;
  keywords["level"] = level_text(view.level);
  if (!view.tribute) return keywords;
  const guandan::Tribute& tribute = *view.tribute;
  keywords["winner"] = tribute.winner;
  keywords["payers"] =
      py::list(as_tuple(tribute.exchanges(), [](const auto& each) { return each.payer; }));
  std::vector<std::optional<std::string>> moves(tribute.chosen);
  for (int move = 0; move < tribute.chosen; ++move)
    if (const Cards card = tribute.card_of(move)) moves[move] = guandan::to_text(card);
  if (!moves.empty()) keywords["moves"] = moves;
  return keywords;
}

py::tuple tribute_history(const guandan::OpeningView& view) {
  py::list history;
  for (int move = 0; view.tribute && move < view.tribute->chosen; ++move)
    if (const Cards card = view.tribute->card_of(move))
      history.append(
          py::make_tuple(view.tribute->mover_of(move), Guandan::wrap_move(guandan::single(card))));
  return py::tuple(history);
}

}  // namespace

py::list list_opening_moves(const guandan::OpeningView& view) {
  return py::list(
      as_tuple(view.moves(), [](const auto& move) { return Guandan::wrap_move(move); }));
}

guandan::Move read_opening_move(const guandan::OpeningView& view, py::handle move) {
  if (!view.to_move()) throw IllegalMoveError(why_not_to_move(view));
  return view.tribute->checked(view.hand, Guandan::as_move_cards(move, view.hand).cards);
}

void bind_guandan_opening(py::module_& module) {
  using Self = guandan::OpeningView;
  auto type =
      value_class<Self>(module, "GuandanOpeningView", "What one seat knows during a tribute.",
                        [](const Self& view) { return view.hand.hash(view.seat); });
  add_listed_opening_members<Guandan>(type, &tribute_arguments);
  add_guandan_level<Self>();
  add_property<Self>("phase", "What is being decided: paying or returning.", [](const Self& view) {
    return kPhaseNames[static_cast<int>(view.tribute ? view.tribute->phase() : Phase::kDealing)];
  });
  add_property<Self>("hand", "The viewer's cards.",
                     [](const Self& view) { return Guandan::Hand{view.hand, view.level}; });
  add_property<Self>("history",
                     "The (seat, move) of each card of the tribute that the viewer has seen.",
                     [](const Self& view) { return tribute_history(view); });
  add_maker<Guandan>(
      "opening_view",
      "One seat's view of a tribute, from the last deal's winner, the payers and the cards so far."
      "\n\nThe payers choose in seat order, and then the receivers. A card that is not yet shown "
      "is None.",
      &guandan_opening_view, py::arg("hand"), py::arg("seat") = 0, py::kw_only(),
      py::arg("level") = py::none(), py::arg("winner") = py::none(),
      py::arg("payers") = py::tuple(), py::arg("moves") = py::tuple());
}

}  // namespace shangyou::bindings
