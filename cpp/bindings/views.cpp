// Views: what one seat knows, with its history and the worlds that fit it.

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

constexpr std::size_t kMostMoves = 4096, kMostFacts = 256;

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

// Cards, text that starts with the word revoke, or the tuple (tried, led) of a failed throw. Two
// single cards are a pair or a throw.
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
std::optional<py::tuple> known_bids(const View& view) {
  if (!view.history.bids()) return std::nullopt;
  return as_tuple(*view.history.bids(), [&](const auto& bid) {
    return py::make_tuple(bid.first, wrap_bid(view, bid.second));
  });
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
      .def("knowing", &view_knowing<View>, py::arg("seat"), py::kw_only(), py::arg("holds") = "",
           py::arg("lacks") = "",
           "The view with cards that another seat is known to hold, or to lack.")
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

// The history of views: reading it, making it from a record, and keeping it in a pickle.

// A move of a history, as `after` takes it. `gone` are the cards that left the hand.
py::object as_given(const auto& event, auto /* gone */) { return py::str(to_text(event.move)); }

py::object as_given(const shengji::RoundHistory::Event& event, shengji::Cards gone) {
  const auto text = [&](shengji::Cards cards) { return to_text(event.before.order, cards); };
  if (gone != event.move) return py::make_tuple(text(event.move), text(gone));
  return py::str((event.revoke ? "revoke " : "") + text(gone));
}

// Back to the table `before`, from which a seat played these cards.
template <class View, class PublicState>
void take_back(View& view, const PublicState& before, decltype(View::hand) gone) {
  static_cast<PublicState&>(view) = before;
  if constexpr (std::same_as<View, climbing::View>)
    view.sizes[before.turn()] += climbing::size(gone);
  if constexpr (std::same_as<View, guandan::View>) view.sizes[before.turn()] += gone.size();
  if (view.to_move()) view.hand += gone;
}

// The first view of the history, and the moves from which `after` makes this one.
template <class View>
py::tuple unwound(View view) {
  const auto history = std::exchange(view.history, view.history.without_moves());
  view.facts = {};  // they are about the hands as they are now
  py::list moves;
  history.walk_back(view.played, [&](const auto& event, auto gone) {
    moves.append(as_given(event, gone));
    take_back(view, event.before, gone);
  });
  moves.attr("reverse")();
  return py::make_tuple(view, moves);
}

// At the end the two may differ, since a view that is played out may not see what the kitty scored.
template <class View>
View with_history_of(View view, const View& replayed) {
  if (view != replayed && !(view.is_over() && replayed.is_over() && view.rules == replayed.rules))
    throw PositionError("wrong_history", "the history does not lead to the view");
  view.history = replayed.history;
  return view;
}

template <class B>
void add_history() {
  using View = typename B::View;
  add_property<View>("history", "The (seat, move) of each public move that led here, if known.",
                     [](const View& view) {
                       return as_tuple(view.history.events(), [&](const auto* event) {
                         return py::make_tuple(event->before.turn(),
                                               B::wrap_move(view, event->move));
                       });
                     });
  bound_class<View>()
      .def("_unwound", &unwound<View>)
      .def("_with_history_of", &with_history_of<View>);
}

}  // namespace

void bind_views(py::module_& module) {
  constexpr const char* kDoc = "One seat's view, from its hand and the moves so far.";
  const auto none = py::none();
  const auto empty = py::tuple();
  bind_view<Climbing>(module, "Climbing");
  add_climbing_facts<climbing::View>();
  add_history<Climbing>();
  add_maker<Climbing>("view", kDoc, &climbing_view, py::arg("hand"), py::arg("seat") = 0,
                      py::kw_only(), py::arg("moves") = empty, py::arg("sizes") = none,
                      py::arg("turn") = 0, py::arg("to_beat") = none, py::arg("by") = none,
                      py::arg("passed") = empty, py::arg("finish_order") = none,
                      py::arg("bombs") = 0, py::arg("played") = none, py::arg("shown") = "",
                      py::arg("pattern") = none, py::arg("plays") = none, py::arg("bonuses") = none,
                      py::arg("unseen") = none, py::arg("bids") = none, py::arg("facts") = empty);
  bind_view<Shengji>(module, "Shengji");
  add_shengji_facts<shengji::View>();
  add_property<shengji::View>("kitty", "The buried cards for the dealer, and None for the others.",
                              [](const shengji::View& view) {
                                return view.seat == view.dealer
                                           ? std::optional(Shengji::wrap_hand(view, view.kitty))
                                           : std::nullopt;
                              });
  add_history<Shengji>();
  add_maker<Shengji>("view", kDoc, &shengji_view, py::arg("hand"), py::arg("seat") = 0,
                     py::kw_only(), py::arg("moves") = empty, py::arg("buried") = none,
                     py::arg("turn") = none, py::arg("level") = "2", py::arg("trump") = none,
                     py::arg("dealer") = 0, py::arg("kitty") = "", py::arg("points") = 0,
                     py::arg("trick") = empty, py::arg("played") = none, py::arg("shown") = empty,
                     py::arg("lacks") = empty, py::arg("revoked") = empty, py::arg("unseen") = none,
                     py::arg("bids") = none, py::arg("facts") = empty);
  bind_view<Guandan>(module, "Guandan");
  add_race_facts<Guandan, guandan::View>();
  add_guandan_level<guandan::View>();
  add_history<Guandan>();
  add_maker<Guandan>("view", kDoc, &guandan_view, py::arg("hand"), py::arg("seat") = 0,
                     py::kw_only(), py::arg("moves") = empty, py::arg("sizes") = none,
                     py::arg("turn") = 0, py::arg("level") = none, py::arg("to_beat") = none,
                     py::arg("by") = none, py::arg("passed") = empty,
                     py::arg("finish_order") = none, py::arg("played") = none,
                     py::arg("unseen") = none, py::arg("facts") = empty);
}

}  // namespace shangyou::bindings
