// Views: what one seat knows, and the worlds that fit it.

#include "views.hpp"
#include "climbing.hpp"
#include "guandan.hpp"
#include "opening.hpp"
#include "shangyou/climbing/hidden/view_spec.hpp"
#include "shangyou/core/cards.hpp"
#include "shangyou/guandan/hidden/view_spec.hpp"
#include "shangyou/shengji/hidden/view_spec.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

template <class View>
py::tuple sizes_of(const View& view) {
  return for_each_seat(view.players(), [&](int seat) { return view.cards_held(seat); });
}

// The cards from which the next move can come.
template <class View>
auto playable(const View& view) {
  return view.to_move() ? view.hand : view.unseen();
}

// What differs between the engines' views.

climbing::View view_after(const climbing::View& view, py::handle move) {
  return after_seen(view, Climbing::as_move_cards(move, view, playable(view)));
}

guandan::View view_after(const guandan::View& view, py::handle move) {
  return after_seen(view, Guandan::as_move_cards(move, playable(view)));
}

shengji::View view_after(shengji::View view, py::handle move) {
  const shengji::SeenMove seen =
      as_seen(view.order, move, playable(view), shengji::blank_notation());
  without_gil([&](const Poll& poll) { view = after_seen(view, seen, poll); });
  return view;
}

py::object wrap_bid(const climbing::View&, climbing::Bid bid) { return py::cast(SpokenBid{bid}); }
py::object wrap_bid(const shengji::View& view, shengji::Cards cards) {
  return Shengji::wrap_move(view, cards);
}
py::object wrap_bid(const guandan::View&, const guandan::Move& move) {
  return Guandan::wrap_move(move);
}

template <class View>
std::optional<py::tuple> known_bids(const View& view) {
  if (!view.history.bids()) return std::nullopt;
  return as_tuple(*view.history.bids(), [&](const auto& bid) {
    return py::make_tuple(bid.first, wrap_bid(view, bid.second));
  });
}

std::string text_of(climbing::Hand cards) { return climbing::to_text(cards); }
std::string text_of(Cards cards) { return guandan::to_text(cards); }

// (seat, holds, lacks) for each that still says something, with the cards as text.
template <class B>
py::list facts_of(const typename B::View& view) {
  const auto text = [&](auto cards) { return py::str(py::cast(B::wrap_hand(view, cards))); };
  py::list facts;
  for (const auto& [seat, holds, lacks] : view.facts)
    if (holds || lacks) facts.append(py::make_tuple(seat, text(holds), text(lacks)));
  return facts;
}

// In the climbing games, Guandan too.
template <class View>
void add_hidden(py::dict& keywords, const View& view) {
  keywords["sizes"] = py::list(sizes_of(view));
  if (const auto gone = view.played - view.turns.top.cards)
    keywords["played"] = text_of(gone);
  else
    keywords.attr("pop")("played", py::none());
}

void add_hidden(py::dict& keywords, const shengji::View& view) {
  if (!view.is_over()) keywords["turn"] = view.turn();
  if (view.seat != view.dealer) keywords.attr("pop")("kitty", py::none());
  if (view.buried != view.rules.kitty) keywords["buried"] = +view.buried;
  keywords["played"] = to_text(view.order, gathered(view));
}

// The keywords of game.view() that rebuild the view.
template <class B>
py::dict arguments(typename B::View view) {
  const auto bids = known_bids(view);
  view.history = {};  // which the witness need not fit
  typename B::State witness;
  without_gil([&](const Poll& poll) {
    Random random(0);
    witness = typename B::Sampler(view).draw(random, poll);
  });
  const py::dict open = B::arguments(witness);
  py::dict keywords;
  keywords["hand"] = open.attr("pop")("hands")[py::int_(view.seat)];
  keywords["seat"] = view.seat;
  keywords.attr("update")(open);
  add_hidden(keywords, view);
  if (bids) keywords["bids"] = bid_arguments(*bids);
  if (const py::list facts = facts_of<B>(view); !facts.empty()) keywords["facts"] = facts;
  return keywords;
}

template <class B>
py::list sample(const typename B::View& view, py::handle n, py::handle seed, bool belief) {
  std::vector<typename B::State> states(as_bounded(n, "n", 0, kMostListed));
  const std::uint64_t stream = as_seed(seed);
  without_gil([&](const Poll& poll) {
    const auto worlds = worlds_of<B>(view, belief);
    for (std::size_t index = 0; index < states.size(); ++index) {
      Random random(stream, index);
      states[index] = worlds->draw(random, poll);
      if (index % 64 == 0) poll();
    }
  });
  const Poll poll = poll_with_gil();
  py::list wrapped;
  for (const auto& state : states) {
    poll();
    wrapped.append(py::cast(state, py::return_value_policy::copy));
  }
  return wrapped;
}

template <class B>
void bind_view(py::module_& module, const std::string& prefix) {
  using View = typename B::View;
  using State = typename B::State;
  auto type = value_class<View>(module, prefix + "View", "What one seat knows, and nothing more.",
                                [](const View& view) { return view.hash(); });
  add_turns_and_sides<B, View>();
  add_property<View>("seat", "The viewer's seat.", [](const View& view) { return view.seat; });
  add_property<View>("hand", "The viewer's cards.",
                     [](const View& view) { return B::wrap_hand(view, view.hand); });
  add_property<View>("unseen",
                     "The cards that are neither played nor held or buried by the viewer.",
                     [](const View& view) { return B::wrap_hand(view, view.unseen()); });
  add_property<View>("sizes", "The number of cards that each seat holds.",
                     [](const View& view) { return sizes_of(view); });
  add_property<View>("bids",
                     "The (seat, bid) of each bid before the first lead, or None if unknown.",
                     [](const View& view) { return known_bids(view); });
  add_property<View>("facts", "The (seat, holds, lacks) that knowing has added, as they stand now.",
                     [](const View& view) { return py::tuple(facts_of<B>(view)); });
  type.def("legal_moves", &list_moves<B, View>, "The seat's moves; none unless it is to move.")
      .def(
          "iter_moves",
          [](const View& view) {
            return view.to_move() ? B::iter_moves(B::stand_in(view)) : py::iter(py::tuple());
          },
          "The legal moves, one at a time.")
      .def("count_moves", &View::count_moves, "The number of legal moves.")
      .def(
          "is_legal",
          [](const View& view, py::handle move) {
            return view.to_move() && B::is_legal(B::stand_in(view), move);
          },
          py::arg("move"), "May the seat try this move now?")
      .def(
          "after",
          [](View view, const py::args& moves) {
            for (const py::handle move : settle_jokers(moves)) view = view_after(view, move);
            return view;
          },
          "The view after these moves, whoever makes them.")
      .def("sample", &sample<B>, py::arg("n"), py::arg("seed") = 0, py::kw_only(),
           py::arg("belief") = false,
           "States that give this view: fair shuffles, or with belief as likely as the play makes "
           "them.")
      .def("_arguments", &arguments<B>)
      .def("_read",
           [](const View& view, py::handle move) {
             return B::wrap_move(view, B::read_move(B::stand_in(view), move));
           })
      .def("__repr__",
           [](const View& view) {
             py::dict keywords = arguments<B>(view);
             const auto hand = py::repr(keywords.attr("pop")("hand")).template cast<std::string>();
             return concat(game_text<B>(view.rules), ".view(", hand, keywords_text(keywords), ')');
           })
      .def("__reduce__", [](const View& view) {
        return pickled(
            "view", Game<B>{view.rules}, arguments<B>(view),
            view.history.events().empty() ? py::none() : py::cast(view).attr("_unwound")());
      });
  bound_class<State>().def(
      "view",
      [](const State& state, py::handle seat) {
        return View(state, checked_seat<Error>("seat", as_integer(seat, "seat"), state.players()));
      },
      py::arg("seat"), "What this seat knows, and nothing more.");
}

}  // namespace

shengji::SeenMove as_seen(const shengji::Order& order, py::handle move, shengji::Cards hand,
                          const Notation& notation) {
  const auto read = [&](py::handle cards) {
    return Shengji::as_move_cards(order, cards, hand, notation);
  };
  if (py::isinstance<py::str>(move))
    if (const auto cards = after_word(as_text(move, "a move"), "revoke"))
      return {.played = read(py::str(*cards)), .revoke = true};
  if (py::isinstance<py::tuple>(move) || py::isinstance<py::list>(move))
    if (const auto parts = as_items(move, "a move");
        parts.size() == 2 && !PyIndex_Check(parts[0].ptr()))
      if (const auto tried = read(parts[0]); tried.size() > 1) return {read(parts[1]), tried};
  return {read(move)};
}

void bind_views(py::module_& module) {
  bind_view<Climbing>(module, "Climbing");
  add_climbing_facts<climbing::View>();
  bind_view<Shengji>(module, "Shengji");
  add_shengji_facts<shengji::View>();
  add_property<shengji::View>("kitty", "The buried cards for the dealer, and None for the others.",
                              [](const shengji::View& view) {
                                return view.seat == view.dealer
                                           ? std::optional(Shengji::wrap_hand(view, view.kitty))
                                           : std::nullopt;
                              });
  bind_view<Guandan>(module, "Guandan");
  add_race_facts<Guandan, guandan::View>();
  add_guandan_level<guandan::View>();
}

}  // namespace shangyou::bindings
