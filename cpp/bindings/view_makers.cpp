// Making a view from what a person at the table can tell.

#include "climbing.hpp"
#include "guandan.hpp"
#include "opening.hpp"
#include "shangyou/climbing/hidden/view_spec.hpp"
#include "shangyou/guandan/hidden/view_spec.hpp"
#include "views.hpp"

namespace shangyou::bindings {
namespace {

constexpr std::size_t kMostMoves = 4096, kMostFacts = 256;

climbing::Hand as_cards_in(const climbing::View& view, py::handle cards, const char* what) {
  return Climbing::as_cards(cards, what, notation_of(view.rules));
}
shengji::Cards as_cards_in(const shengji::View& view, py::handle cards, const char* what) {
  return Shengji::as_cards(view.order, cards, what);
}
Cards as_cards_in(const guandan::View&, py::handle cards, const char* what) {
  return Guandan::as_cards(cards, what);
}

template <class View>
View view_knowing(View view, py::handle seat, py::handle holds, py::handle lacks) {
  const typename decltype(View::facts)::value_type fact{
      checked_seat<Error>("seat", as_integer(seat, "seat"), view.players()),
      as_cards_in(view, holds, "holds"), as_cards_in(view, lacks, "lacks")};
  if (view.facts.size() == kMostFacts)
    throw Error("too_large", "{argument} may list at most {most} items", "facts", kMostFacts);
  without_gil([&](const Poll& poll) { view = knowing(view, fact, poll); });
  return view;
}

template <class View>
View with_facts(View view, py::handle facts) {
  for (const py::object& fact : as_items(facts, "facts", kMostFacts)) {
    const auto parts = as_items(fact, "a fact");
    if (parts.size() != 3)
      throw Error(
          Reason("bad_argument", "a fact is a seat, cards that it holds and cards that it lacks")
              .with("argument", "facts"));
    view = view_knowing(view, parts[0], parts[1], parts[2]);
  }
  return view;
}

climbing::View climbing_view(const Game<Climbing>& game, py::handle hand, py::handle seat,
                             py::handle moves, py::handle sizes, py::handle turn,
                             py::handle to_beat, py::handle by, py::handle passed,
                             py::handle finish_order, py::handle bombs, py::handle played,
                             py::handle shown, py::handle pattern, py::handle plays,
                             py::handle bonuses, py::handle unseen, py::handle bids,
                             py::handle facts) {
  const climbing::Rules& rules = game.rules;
  Notation notation = notation_of(rules);
  const py::object held = noted<Climbing>(notation, hand, "hand");
  const auto seen = each_noted<Climbing>(notation, as_items(moves, "moves", kMostMoves), "a move");
  const py::object hidden =
      unseen.is_none() ? py::none() : noted<Climbing>(notation, unseen, "unseen");
  climbing::ViewSpec spec{
      .seat = as_integer(seat, "seat"),
      .table = Climbing::as_position(rules, notation, turn, to_beat, by, passed, finish_order,
                                     bombs, played, shown, pattern, plays, bonuses)};
  spec.hand = Climbing::as_cards(held, "hand", notation);
  if (!sizes.is_none()) spec.sizes = as_integers(sizes, "sizes");
  for (const auto& move : seen)
    spec.moves.push_back(Climbing::as_move_cards(move, notation, rules, rules.deck()));
  if (!unseen.is_none()) spec.unseen = Climbing::as_cards(hidden, "unseen", notation);
  if (!bids.is_none()) {
    spec.bids.emplace();
    for (const auto& [bidder, bid] : as_bids(bids)) spec.bids->emplace_back(bidder, as_bid(bid));
  }
  return with_facts(make_view(rules, spec), facts);
}

shengji::View shengji_view(const Game<Shengji>& game, py::handle hand, py::handle seat,
                           py::handle moves, py::handle buried, py::handle turn, py::handle level,
                           py::handle trump, py::handle dealer, py::handle kitty, py::handle points,
                           py::handle trick, py::handle played, py::handle shown, py::handle lacks,
                           py::handle revoked, py::handle unseen, py::handle bids,
                           py::handle facts) {
  const py::tuple settled = settle_arguments(hand, moves, kitty, trick, played, shown, unseen);
  Notation notation = shengji::blank_notation();
  const py::object held = noted<Shengji>(notation, hand, "hand");
  const py::object hidden =
      unseen.is_none() ? py::none() : noted<Shengji>(notation, unseen, "unseen");
  shengji::ViewSpec spec{
      .seat = as_integer(seat, "seat"),
      .buried = as_optional_integer(buried, "buried"),
      .table = Shengji::as_position(notation, turn, level, trump, dealer, kitty, points, trick,
                                    played, shown, lacks, revoked)};
  shengji::Position& table = spec.table;
  spec.hand = Shengji::as_cards(table.order, held, "hand", notation);
  if (turn.is_none()) {  // the dealer led
    const int leader = checked_seat("dealer", table.dealer, game.rules.players);
    table.turn = (leader + std::ssize(table.trick)) % game.rules.players;
  }
  for (const auto& move : as_items(moves, "moves", kMostMoves))
    spec.moves.push_back(as_seen(table.order, move, {}, notation));
  if (!unseen.is_none()) spec.unseen = Shengji::as_cards(table.order, hidden, "unseen", notation);
  if (!bids.is_none()) {
    spec.bids.emplace();
    for (const auto& [bidder, cards] : as_bids(bids))
      spec.bids->emplace_back(bidder, Shengji::as_move_cards(table.order, cards, {}, notation));
  }
  shengji::View view;
  without_gil([&](const Poll& poll) { view = make_view(game.rules, spec, poll); });
  return with_facts(view, facts);
}

guandan::View guandan_view(const Game<Guandan>& game, py::handle hand, py::handle seat,
                           py::handle moves, py::handle sizes, py::handle turn, py::handle level,
                           py::handle to_beat, py::handle by, py::handle passed,
                           py::handle finish_order, py::handle played, py::handle unseen,
                           py::handle facts) {
  Notation notation = guandan::blank_notation();
  const py::object held = noted<Guandan>(notation, hand, "hand");
  const auto seen = each_noted<Guandan>(notation, as_items(moves, "moves", kMostMoves), "a move");
  const py::object hidden =
      unseen.is_none() ? py::none() : noted<Guandan>(notation, unseen, "unseen");
  guandan::ViewSpec spec{.seat = as_integer(seat, "seat"),
                         .table = Guandan::as_position(game.rules, notation, turn, level, to_beat,
                                                       by, passed, finish_order, played)};
  spec.hand = Guandan::as_cards(held, "hand", notation);
  if (!sizes.is_none()) spec.sizes = as_integers(sizes, "sizes");
  for (const auto& move : seen)
    spec.moves.push_back(Guandan::as_move_cards(move, guandan::kDeck, notation));
  if (!unseen.is_none()) spec.unseen = Guandan::as_cards(hidden, "unseen", notation);
  return with_facts(make_view(game.rules, spec), facts);
}

template <class View>
void add_knowing() {
  bound_class<View>().def("knowing", &view_knowing<View>, py::arg("seat"), py::kw_only(),
                          py::arg("holds") = "", py::arg("lacks") = "",
                          "The view with cards that another seat is known to hold, or to lack.");
}

}  // namespace

void bind_view_makers() {
  constexpr const char* kDoc = "One seat's view, from its hand and the moves so far.";
  const auto none = py::none();
  const auto empty = py::tuple();
  add_maker<Climbing>("view", kDoc, &climbing_view, py::arg("hand"), py::arg("seat") = 0,
                      py::kw_only(), py::arg("moves") = empty, py::arg("sizes") = none,
                      py::arg("turn") = 0, py::arg("to_beat") = none, py::arg("by") = none,
                      py::arg("passed") = empty, py::arg("finish_order") = none,
                      py::arg("bombs") = 0, py::arg("played") = none, py::arg("shown") = "",
                      py::arg("pattern") = none, py::arg("plays") = none, py::arg("bonuses") = none,
                      py::arg("unseen") = none, py::arg("bids") = none, py::arg("facts") = empty);
  add_maker<Shengji>("view", kDoc, &shengji_view, py::arg("hand"), py::arg("seat") = 0,
                     py::kw_only(), py::arg("moves") = empty, py::arg("buried") = none,
                     py::arg("turn") = none, py::arg("level") = "2", py::arg("trump") = none,
                     py::arg("dealer") = 0, py::arg("kitty") = "", py::arg("points") = 0,
                     py::arg("trick") = empty, py::arg("played") = none, py::arg("shown") = empty,
                     py::arg("lacks") = empty, py::arg("revoked") = empty, py::arg("unseen") = none,
                     py::arg("bids") = none, py::arg("facts") = empty);
  add_maker<Guandan>("view", kDoc, &guandan_view, py::arg("hand"), py::arg("seat") = 0,
                     py::kw_only(), py::arg("moves") = empty, py::arg("sizes") = none,
                     py::arg("turn") = 0, py::arg("level") = none, py::arg("to_beat") = none,
                     py::arg("by") = none, py::arg("passed") = empty,
                     py::arg("finish_order") = none, py::arg("played") = none,
                     py::arg("unseen") = none, py::arg("facts") = empty);
  add_knowing<climbing::View>();
  add_knowing<shengji::View>();
  add_knowing<guandan::View>();
}

}  // namespace shangyou::bindings
