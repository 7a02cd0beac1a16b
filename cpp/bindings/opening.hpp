#pragma once

#include "climbing.hpp"
#include "guandan.hpp"
#include "shangyou/climbing/hidden/opening_view.hpp"
#include "shengji.hpp"

// What comes before the first lead, for its views, for matches and for advice.

namespace shangyou::bindings {

// A class of its own, since pybind11 would make an enum compare equal to numbers.
struct SpokenBid {
  climbing::Bid bid;

  bool operator==(const SpokenBid&) const = default;
};

climbing::Bid as_bid(py::handle given);
py::object wrap_opening_move(const climbing::OpeningMove& move);

// The viewer's moves.
py::list list_opening_moves(const climbing::OpeningView& view);
py::list list_opening_moves(const shengji::OpeningView& view);
py::list list_opening_moves(const guandan::OpeningView& view);
py::object iter_opening_moves(const shengji::OpeningView& view);
// All throw IllegalMoveError unless the viewer may make it.
climbing::OpeningMove read_opening_move(const climbing::OpeningView& view, py::handle move);
shengji::Cards read_opening_move(const shengji::OpeningView& view, py::handle move);
guandan::Move read_opening_move(const guandan::OpeningView& view, py::handle move);

// Nothing if the viewer is waiting.
template <class View>
  requires requires(View view) { view.is_waiting(); }
std::optional<int> known_turn(const View& view) {
  return view.is_waiting() ? std::nullopt : std::optional(view.turn());
}
inline std::optional<int> known_turn(const shengji::OpeningView& view) {
  return view.waiting ? std::nullopt : std::optional(view.turn());
}

template <class View>
Reason why_not_to_move(const View& view) {
  const std::optional<int> turn = known_turn(view);
  if (!turn) return Reason("not_to_move", "seat {} is waiting for its turn", view.seat);
  return Reason("not_your_turn", "it is the turn of seat {turn}, not of seat {seat}", *turn,
                view.seat);
}

// The seat and the move, still to be read, of each of a list of bids.
inline std::vector<std::pair<std::int64_t, py::object>> as_bids(py::handle bids) {
  constexpr std::size_t kMostBids = 1024;
  std::vector<std::pair<std::int64_t, py::object>> read;
  for (const py::object& bid : as_items(bids, "bids", kMostBids)) {
    const auto parts = as_items(bid, "a bid");
    if (parts.size() != 2)
      throw Error(Reason("bad_argument", "a bid is a seat and its move, as in (1, 'pass')")
                      .with("argument", "bids"));
    read.emplace_back(as_integer(parts[0], "the seat of a bid"), parts[1]);
  }
  return read;
}

// What the views of all the openings have. `arguments` gives the keywords of game.opening_view()
// that rebuild one, and its class must have a `game`.
template <class View>
void add_opening_members(py::class_<View>& type, py::dict (*arguments)(const View&)) {
  add_property<View>("is_over", "False, since the cards are still to be played.",
                     [](const View&) { return false; });
  add_property<View>("turn", "The seat to move, or None while the viewer is waiting.",
                     [](const View& view) { return known_turn(view); });
  add_property<View>("seat", "The viewer's seat.", [](const View& view) { return view.seat; });
  const auto game = [](const View& view) { return py::object(py::cast(view).attr("game")); };
  type.def(
          "legal_moves", [](const View& view) { return list_opening_moves(view); },
          "The seat's moves; none unless it is to move.")
      .def(
          "is_legal",
          [](const View& view, py::handle move) {
            return accepts([&] { read_opening_move(view, move); });
          },
          py::arg("move"), "May the seat make this move now?")
      .def("_arguments", arguments)
      .def("__repr__",
           [=](const View& view) {
             return concat(std::string(py::repr(game(view))), ".opening_view(",
                           keywords_text(arguments(view)).substr(2), ')');
           })
      .def("__reduce__",
           [=](const View& view) { return pickled("opening view", game(view), arguments(view)); });
}

// With them, what those have whose moves are always few.
template <class B, class View>
void add_listed_opening_members(py::class_<View>& type, py::dict (*arguments)(const View&)) {
  add_opening_members(type, arguments);
  type.def(
          "iter_moves", [](const View& view) { return py::iter(list_opening_moves(view)); },
          "The legal moves, one at a time.")
      .def(
          "count_moves", [](const View& view) { return view.moves().size(); },
          "The number of legal moves.");
  add_property<View>("game", "The game, with its options.",
                     [](const View& view) { return Game<B>{view.rules()}; });
  add_property<View>("sizes", "The number of cards that each seat holds.", [](const View& view) {
    return for_each_seat(view.rules().players, [&](int seat) { return view.cards_held(seat); });
  });
}

// A history as the `bids` of game.opening_view().
inline py::list bid_arguments(const py::tuple& history) {
  py::list bids;
  for (const py::handle bid : history)
    bids.append(py::make_tuple(bid[py::int_(0)], py::str(bid[py::int_(1)])));
  return bids;
}

}  // namespace shangyou::bindings
