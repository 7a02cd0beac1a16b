#include "gil.hpp"
#include "opening.hpp"

namespace shangyou::bindings {
namespace {

using namespace shengji;

constexpr std::array<std::string_view, 4> kStageNames = {"dealing", "closing", "burying",
                                                         "waiting"};

Stage as_stage(py::handle stage) {
  const std::string_view name = as_text(stage, "stage");
  const auto found = std::ranges::find(kStageNames, name);
  if (found == kStageNames.end())
    throw Error(not_a_choice("stage", name, {kStageNames.begin(), kStageNames.end()}));
  return static_cast<Stage>(found - kStageNames.begin());
}

OpeningView opening_view(const Game<Shengji>& game, py::handle hand, py::handle seat,
                         py::handle level, py::handle trump, py::handle dealer, py::handle bids,
                         py::handle turn, py::handle stage) {
  const py::tuple settled = settle_arguments(hand, bids);
  const Order order = Shengji::as_order(level, py::none());
  OpeningSpec spec{.seat = as_integer(seat, "seat"),
                   .hand = Shengji::as_cards(order, hand, "hand"),
                   .level = order.level(),
                   .dealer = as_optional_integer(dealer, "dealer"),
                   .turn = as_optional_integer(turn, "turn")};
  if (!trump.is_none()) spec.trump = Shengji::as_order(level, trump).trump();
  if (!stage.is_none()) spec.stage = as_stage(stage);
  for (const auto& [bidder, cards] : as_bids(bids))
    spec.bids.emplace_back(bidder, Shengji::as_move_cards(order, cards));
  return make_opening_view(game.rules, spec);
}

py::tuple bids_of(const OpeningView& view) {
  return as_tuple(view.history.events(), [](const auto* event) {
    return py::make_tuple(event->before.turn, Shengji::wrap_move(event->before.order, event->move));
  });
}

// The keywords of game.opening_view() that rebuild the view.
py::dict opening_arguments(const OpeningView& view) {
  py::dict keywords;
  keywords["hand"] = to_text(view.order(), view.hand);
  keywords["seat"] = view.seat;
  keywords["level"] = level_text(view.order().level());
  if (view.named) keywords["trump"] = Shengji::wrap_trump(view.order().trump());
  if (view.dealer) keywords["dealer"] = *view.dealer;
  if (const py::list bids = bid_arguments(bids_of(view)); !bids.empty()) keywords["bids"] = bids;
  if (!view.to_move() && !view.waiting) keywords["turn"] = view.turn();
  const Stage naming = view.waiting           ? Stage::kWaiting
                       : view.auction.closing ? Stage::kClosing
                                              : Stage::kDealing;
  keywords["stage"] = kStageNames[static_cast<int>(view.named ? Stage::kBurying : naming)];
  return keywords;
}

void add_opening_facts() {
  using Self = OpeningView;
  add_property<Self>("game", "The game, with its options.",
                     [](const Self& view) { return Game<Shengji>{view.rules()}; });
  add_property<Self>("phase", "What is being decided: naming or burying.",
                     [](const Self& view) { return view.named ? "burying" : "naming"; });
  add_property<Self>("hand", "The viewer's cards, with the kitty if it is burying.",
                     [](const Self& view) { return Shengji::Hand{view.order(), view.hand}; });
  add_property<Self>("sizes", "The number of cards that each seat holds.", [](const Self& view) {
    return for_each_seat(view.rules().players, [&](int seat) { return view.cards_held(seat); });
  });
  add_property<Self>("level", "The rank that is trump in every suit.",
                     [](const Self& view) { return level_text(view.order().level()); });
  add_property<Self>("trump", "The suit named so far, or None.", [](const Self& view) {
    return Shengji::wrap_trump(view.named ? view.order().trump()
                                          : view.auction.suit_named(view.auction.bid));
  });
  add_property<Self>("dealer", "The dealer, or None while a first round's trump is being named.",
                     [](const Self& view) { return view.dealer; });
  add_property<Self>("history", "The (seat, move) of each bid and pass so far.",
                     [](const Self& view) { return bids_of(view); });
}

}  // namespace

py::list list_opening_moves(const OpeningView& view) {
  refuse_long_list(view.count_moves());
  py::list moves;
  const Poll poll = poll_with_gil();
  view.each_move([&](Cards move) {
    poll();
    moves.append(Shengji::wrap_move(view.order(), move));
    return true;
  });
  return moves;
}

py::object iter_opening_moves(const OpeningView& view) {
  if (!view.named || !view.to_move()) return py::iter(list_opening_moves(view));
  const py::cpp_function next([view, last = Cards{}]() mutable {
    const bool ended = view.burials().each_after(last, [&](Cards move) {
      last = move;
      return false;
    });
    return ended ? py::none() : Shengji::wrap_move(view.order(), last);
  });
  return py::module_::import("builtins").attr("iter")(next, py::none());
}

Cards read_opening_move(const OpeningView& view, py::handle move) {
  const Cards cards = Shengji::as_move_cards(view.order(), move, view.hand);
  if (!view.to_move()) throw IllegalMoveError(why_not_to_move(view));
  view.check(cards);
  return cards;
}

void bind_shengji_opening(py::module_& module) {
  auto type = value_class<OpeningView>(
      module, "ShengjiOpeningView", "What one seat knows while trump is named or the kitty buried.",
      [](const OpeningView& view) { return view.hand.hash(view.seat); });
  type.def("iter_moves", &iter_opening_moves, "The legal moves, one at a time.")
      .def("count_moves", &OpeningView::count_moves, "The number of legal moves.");
  add_opening_members(type, &opening_arguments);
  add_opening_facts();
  const auto none = py::none();
  add_maker<Shengji>(
      "opening_view", "One seat's view before the first lead, from its hand and the bids so far.",
      &opening_view, py::arg("hand"), py::arg("seat") = 0, py::kw_only(), py::arg("level") = "2",
      py::arg("trump") = none, py::arg("dealer") = none, py::arg("bids") = py::tuple(),
      py::arg("turn") = none, py::arg("stage") = none);
}

}  // namespace shangyou::bindings
