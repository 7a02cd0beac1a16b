#include "opening.hpp"

namespace shangyou::bindings {
namespace {

using climbing::Bid;

void bind_bid(py::module_& module) {
  value_class<SpokenBid>(module, "Bid", "What a seat says in Dou Dizhu's auction. It has no cards.",
                         [](SpokenBid said) { return static_cast<int>(said.bid); })
      .def("__len__", [](SpokenBid) { return 0; })
      .def("__bool__", [](SpokenBid) { return true; })
      .def("__iter__", [](SpokenBid) { return py::iter(py::tuple()); })
      .def("__str__", [](SpokenBid said) { return climbing::to_text(said.bid); })
      .def("__repr__",
           [](SpokenBid said) { return concat("Bid('", climbing::to_text(said.bid), "')"); })
      .def("__reduce__",
           [](SpokenBid said) { return pickled("bid", climbing::to_text(said.bid)); });
  add_property<SpokenBid>("pattern", "The kind of move: bid or pass.",
                          [](SpokenBid said) { return said.bid == Bid::kPass ? "pass" : "bid"; });
  module.def("bid", [](py::handle text) { return SpokenBid{as_bid(text)}; });
}

climbing::OpeningView climbing_opening_view(const Game<Climbing>& game, py::handle hand,
                                            py::handle seat, py::handle bids, py::handle turn,
                                            py::handle payer, py::handle winner, py::handle paid) {
  const Notation notation = notation_of(game.rules);
  climbing::OpeningSpec spec{.seat = as_integer(seat, "seat"),
                             .hand = Climbing::as_cards(hand, "hand", notation),
                             .turn = as_optional_integer(turn, "turn"),
                             .payer = as_optional_integer(payer, "payer"),
                             .winner = as_optional_integer(winner, "winner"),
                             .paid = Climbing::as_cards(paid, "paid", notation)};
  for (const auto& [bidder, bid] : as_bids(bids)) spec.bids.emplace_back(bidder, as_bid(bid));
  return make_opening_view(game.rules, spec);
}

py::tuple opening_history(const climbing::OpeningView& view) {
  if (const auto& tribute = view.tribute; tribute && tribute->paid()) {
    const climbing::Move card = tribute->moves(tribute->paid()).front();
    return py::make_tuple(py::make_tuple(tribute->payer(), Climbing::wrap_move(card)));
  }
  int index = 0;
  return as_tuple(view.auction.bids(), [&](Bid bid) {
    return py::make_tuple(view.auction.speaker(index++), SpokenBid{bid});
  });
}

py::dict opening_arguments(const climbing::OpeningView& view) {
  py::dict keywords;
  keywords["hand"] = climbing::to_text(view.hand);
  keywords["seat"] = view.seat;
  if (const auto& tribute = view.tribute) {
    keywords["payer"] = tribute->payer();
    keywords["winner"] = tribute->winner;
    if (tribute->paid()) keywords["paid"] = climbing::to_text(tribute->paid());
    return keywords;
  }
  if (!view.auction.bids().empty()) keywords["bids"] = bid_arguments(opening_history(view));
  if (!view.to_move() && !view.is_waiting()) keywords["turn"] = view.turn();
  return keywords;
}

const char* phase_of(const climbing::OpeningView& view) {
  if (view.tribute) return view.tribute->is_paid() ? "returning" : "paying";
  return view.rules().has_auction() ? "bidding" : "dealing";
}

}  // namespace

Bid as_bid(py::handle given) {
  if (py::isinstance<SpokenBid>(given)) return given.cast<SpokenBid>().bid;
  if (py::isinstance<climbing::Move>(given) && given.cast<climbing::Move>().is_pass())
    return Bid::kPass;
  if (PyIndex_Check(given.ptr()) && !PyBool_Check(given.ptr()))
    return climbing::parse_bid(std::to_string(as_integer(given, "a bid")));
  return climbing::parse_bid(as_text(given, "a bid"));
}

py::object wrap_opening_move(const climbing::OpeningMove& move) {
  if (const auto* bid = std::get_if<Bid>(&move)) return py::cast(SpokenBid{*bid});
  return Climbing::wrap_move(std::get<climbing::Move>(move));
}

py::list list_opening_moves(const climbing::OpeningView& view) {
  return py::list(as_tuple(view.moves(), wrap_opening_move));
}

climbing::OpeningMove read_opening_move(const climbing::OpeningView& view, py::handle move) {
  if (view.rules().has_auction()) {
    const Bid bid = as_bid(move);
    if (!view.to_move()) throw IllegalMoveError(why_not_to_move(view));
    view.auction.check(bid);
    return bid;
  }
  if (!view.to_move()) throw IllegalMoveError(why_not_to_move(view));
  try {
    const climbing::Laid laid =
        Climbing::as_move_cards(move, notation_of(view.rules()), view.rules(), view.hand);
    return view.tribute->checked(view.hand, laid.cards);
  } catch (const PositionError& error) {  // more cards of a rank than any hand holds
    throw IllegalMoveError(error.reason());
  }
}

void bind_climbing_opening(py::module_& module) {
  using Self = climbing::OpeningView;
  bind_bid(module);
  auto type = value_class<Self>(module, "ClimbingOpeningView",
                                "What one seat knows during an auction or a tribute.",
                                [](const Self& view) { return hash_step(view.seat, view.hand); });
  add_listed_opening_members<Climbing>(type, &opening_arguments);
  add_property<Self>("phase", "What is being decided: bidding, paying or returning.",
                     [](const Self& view) { return phase_of(view); });
  add_property<Self>("hand", "The viewer's cards.",
                     [](const Self& view) { return Climbing::Hand{view.hand}; });
  add_property<Self>("stake", "The starting stake so far, which is 0 until a seat bids.",
                     [](const Self& view) { return view.auction.stake(); });
  add_property<Self>("history", "The (seat, move) of each bid and pass so far, or of the tribute.",
                     [](const Self& view) { return opening_history(view); });
  add_maker<Climbing>(
      "opening_view",
      "One seat's view of Dou Dizhu's auction, from its 17 cards and the bids so far.\n\nA view of "
      "a tribute takes its payer and winner, and the card once it is paid.",
      &climbing_opening_view, py::arg("hand"), py::arg("seat") = 0, py::kw_only(),
      py::arg("bids") = py::tuple(), py::arg("turn") = py::none(), py::arg("payer") = py::none(),
      py::arg("winner") = py::none(), py::arg("paid") = "");
}

}  // namespace shangyou::bindings
