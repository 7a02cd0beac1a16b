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

climbing::OpeningView auction_view(const Game<Climbing>& game, py::handle hand, py::handle seat,
                                   py::handle bids, py::handle turn) {
  climbing::OpeningSpec spec{.seat = as_integer(seat, "seat"),
                             .hand = Climbing::as_cards(hand, "hand", notation_of(game.rules)),
                             .turn = as_optional_integer(turn, "turn")};
  for (const auto& [bidder, bid] : as_bids(bids)) spec.bids.emplace_back(bidder, as_bid(bid));
  return make_opening_view(game.rules, spec);
}

py::tuple auction_history(const climbing::OpeningView& view) {
  int index = 0;
  return as_tuple(view.auction.bids(), [&](Bid bid) {
    return py::make_tuple(view.auction.speaker(index++), SpokenBid{bid});
  });
}

py::dict auction_arguments(const climbing::OpeningView& view) {
  py::dict keywords;
  keywords["hand"] = climbing::to_text(view.hand);
  keywords["seat"] = view.seat;
  if (!view.auction.bids().empty()) keywords["bids"] = bid_arguments(auction_history(view));
  if (!view.to_move() && !view.is_waiting()) keywords["turn"] = view.turn();
  return keywords;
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

py::list list_opening_moves(const climbing::OpeningView& view) {
  return py::list(as_tuple(view.moves(), [](Bid bid) { return SpokenBid{bid}; }));
}

Bid read_opening_move(const climbing::OpeningView& view, py::handle move) {
  const Bid bid = as_bid(move);
  if (!view.to_move()) throw IllegalMoveError(why_not_to_move(view));
  view.auction.check(bid);
  return bid;
}

void bind_climbing_opening(py::module_& module) {
  using Self = climbing::OpeningView;
  bind_bid(module);
  auto type = value_class<Self>(module, "ClimbingOpeningView",
                                "What one seat knows during Dou Dizhu's auction.",
                                [](const Self& view) { return hash_step(view.seat, view.hand); });
  type.def(
          "iter_moves", [](const Self& view) { return py::iter(list_opening_moves(view)); },
          "The legal moves, one at a time.")
      .def(
          "count_moves", [](const Self& view) { return view.moves().size(); },
          "The number of legal moves.");
  add_opening_members(type, &auction_arguments);
  add_property<Self>("game", "The game, with its options.",
                     [](const Self& view) { return Game<Climbing>{view.rules()}; });
  add_property<Self>("phase", "What is being decided: bidding.",
                     [](const Self&) { return "bidding"; });
  add_property<Self>("hand", "The viewer's cards.",
                     [](const Self& view) { return Climbing::Hand{view.hand}; });
  add_property<Self>("sizes", "The number of cards that each seat holds.", [](const Self& view) {
    return for_each_seat(climbing::kBidders, [&](int) { return climbing::size(view.hand); });
  });
  add_property<Self>("stake", "The starting stake so far, which is 0 until a seat bids.",
                     [](const Self& view) { return view.auction.stake(); });
  add_property<Self>("history", "The (seat, move) of each bid and pass so far.",
                     [](const Self& view) { return auction_history(view); });
  add_maker<Climbing>(
      "opening_view",
      "One seat's view of Dou Dizhu's auction, from its 17 cards and the bids so far.",
      &auction_view, py::arg("hand"), py::arg("seat") = 0, py::kw_only(),
      py::arg("bids") = py::tuple(), py::arg("turn") = py::none());
}

}  // namespace shangyou::bindings
