// Making a match, and its steps.

#include "any_match.hpp"
#include "gil.hpp"
#include "policies.hpp"

namespace shangyou::bindings {
namespace {

py::tuple appended(const py::tuple& items, py::handle item) { return items + py::make_tuple(item); }

int as_seat(const AnyMatch& self, py::handle seat) {
  return checked_seat<Error>("seat", as_integer(seat, "seat"), self.players());
}

template <class Machine>
AnyMatch dealt_match(const typename Machine::Rules& rules, py::handle game,
                     const MatchArguments& given) {
  constexpr std::size_t kMostDecks = 2000;
  py::dict stored;
  const auto setup = read_setup(rules, given, stored);
  const auto seed = given.seed.is_none() ? std::nullopt : std::optional(as_seed(given.seed));
  Shoe shoe(seed, as_seed(given.index, "index"));
  std::vector<Deck> decks;
  for (const py::object& deck : as_items(given.decks, "decks", kMostDecks)) {
    try {
      decks.push_back(read_deck(rules, deck));
    } catch (const PositionError& error) {
      throw PositionError(error.reason().after("deck {deck_number}: ", decks.size() + 1));
    }
  }
  shoe.add(decks);
  return {.machine = Machine(rules, shoe, setup),
          .game = py::reinterpret_borrow<py::object>(game),
          .seed = py::cast(seed),
          .index = py::cast(shoe.index()),
          .decks = as_tuple(decks, deck_text),
          .setup = py::tuple(stored.attr("items")())};
}

template <class Machine>
AnyMatch match_from(const typename Machine::State& state, py::handle position,
                    const MatchArguments& given) {
  const auto usually_none = {given.seed,   given.first,        given.levels,
                             given.dealer, given.open_bidding, given.deals};
  if (!std::ranges::all_of(usually_none, &py::handle::is_none) || as_seed(given.index, "index") ||
      py::len(given.decks))
    throw py::type_error("a match from a state takes no other arguments");
  return {.machine = Machine(state),
          .game = position.attr("game"),
          .position = py::reinterpret_borrow<py::object>(position)};
}

AnyMatch make_match(py::handle /* the class */, py::handle game, py::handle seed, py::handle index,
                    py::handle decks, py::handle first, py::handle levels, py::handle dealer,
                    py::handle open_bidding, py::handle deals) {
  const MatchArguments given{seed, index, decks, first, levels, dealer, open_bidding, deals};
  if (const auto* chosen = value_if<Game<Climbing>>(game))
    return dealt_match<climbing::Match>(chosen->rules, game, given);
  if (const auto* chosen = value_if<Game<Shengji>>(game))
    return dealt_match<shengji::Match>(chosen->rules, game, given);
  if (const auto* chosen = value_if<Game<Guandan>>(game))
    return dealt_match<guandan::Match>(chosen->rules, game, given);
  if (const auto* state = value_if<guandan::State>(game))
    return match_from<guandan::Match>(*state, game, given);
  if (const auto* state = value_if<climbing::State>(game))
    return match_from<climbing::Match>(*state, game, given);
  if (const auto* state = value_if<shengji::State>(game))
    return match_from<shengji::Match>(*state, game, given);
  refuse_type(game, "game", "a game from sy.game(), or a state");
}

Reason why_no_move(Phase phase) {
  if (phase == Phase::kOver) return Reason("game_over", "the match is over");
  return Reason("needs_deck", "the match has no seed, so it needs its next deck from after_deal");
}

template <class Machine>
typename Machine::Move read_match_move(const Machine& match, py::handle move) {
  if (!match.phases()) return BridgeOf<Machine>::read_move(match.state(), move);
  if (!match.has_mover()) throw IllegalMoveError(why_no_move(match.phase()));
  if (match.is_opening()) return read_opening_move(match.opening_view(match.turn()), move);
  return read_play(match, move);
}

bool is_legal_in(const AnyMatch& self, py::handle move) {
  return self.with([&]<class Machine>(const Machine& match) {
    if (!match.phases()) return BridgeOf<Machine>::is_legal(match.state(), move);
    return accepts([&] { read_match_move(match, move); });
  });
}

// Makes a legal move in `match`, which is the machine of `self`.
template <class Machine>
void make_move(AnyMatch& self, Machine& match, const typename Machine::Move& move,
               bool is_revoke = false) {
  constexpr std::size_t kPiece = 128;
  const MoveWrapper wrap = wrapper_of(match);
  const Phase phase = match.phase();
  const int round = match.rounds();
  typename Machine::Events events;
  if (is_revoke) {
    self.revokes = appended(self.revokes, py::int_(match.length()));
    match.revoke(move, &events);
  } else {
    match.play(move, &events);
  }
  self.report = Report(events, wrap, phase, round);
  if (self.latest_moves.size() == kPiece)
    self.earlier_moves =
        appended(self.earlier_moves, std::exchange(self.latest_moves, py::tuple()));
  self.latest_moves = appended(self.latest_moves, self.report.move());
}

void make_given_move(AnyMatch& self, py::handle given, bool is_revoke = false) {
  std::visit(
      [&]<class Machine>(Machine& match) {
        using Move = typename Machine::Move;
        make_move(self, match,
                  is_revoke ? Move(read_revoke(match, given)) : read_match_move(match, given),
                  is_revoke);
      },
      self.machine);
}

AnyMatch match_after(AnyMatch self, const py::args& moves) {
  const Poll poll = moves.size() > 1 ? poll_with_gil() : Poll();
  for (const py::handle move : settle_jokers(moves)) {
    if (poll) poll();
    make_given_move(self, move);
  }
  return self;
}

AnyMatch match_after_revoke(AnyMatch self, py::handle move) {
  make_given_move(self, move, true);
  return self;
}

AnyMatch match_after_bid(AnyMatch self, py::handle seat, py::handle bid) {
  const int bidder = as_seat(self, seat);
  std::visit(
      [&](auto& match) {
        for (const auto& move : moves_of_bid(match, bidder, bid)) make_move(self, match, move);
      },
      self.machine);
  return self;
}

AnyMatch match_after_deal(AnyMatch self, py::handle given) {
  if (self.phase() != Phase::kDealing)
    throw IllegalMoveError("not_dealing", "the match takes a deck only in the phase dealing");
  std::visit(
      [&]<class Machine>(Machine& match) {
        const Deck deck = read_deck(match.rules(), given);
        typename Machine::Events events;
        match.deal(deck, &events);
        self.report.add(events, wrapper_of(match));
        self.decks = appended(self.decks, deck_text(deck));
      },
      self.machine);
  return self;
}

// Does a record that goes on with this move of this seat leave out a pass first?
bool implies_pass(const AnyMatch& self, std::int64_t seat, py::handle move) {
  if (!self.turn() || seat < 0 || seat >= self.players()) return false;
  if (self.phase() != Phase::kNaming)
    return self.turn() != seat && is_legal_in(self, py::str("pass"));
  // A record does not show how long a seat waited, so it bids as soon as it can.
  return self.phases<shengji::Match>()->has_open_bidding() &&
         !(self.turn() == seat && is_legal_in(self, move));
}

// After a move as a record lists it. If that names its seat, the seats before it have passed.
AnyMatch match_after_listed(const AnyMatch& first, py::handle named, py::handle move,
                            bool is_revoke) {
  const std::optional<int> turn = first.turn();
  const std::optional<std::int64_t> seat = turn ? as_optional_integer(named, "seat") : std::nullopt;
  AnyMatch now = first;
  while (seat && implies_pass(now, *seat, move)) make_given_move(now, py::str("pass"));
  if (!seat || seat == turn) {
    if (seat && now.turn() != seat) now = first;  // so that the move's own fault is told
    make_given_move(now, move, is_revoke);
    return now;
  }
  if (now.turn() != seat)
    throw IllegalMoveError("not_your_turn", "it is seat {turn}'s turn, not seat {seat}'s", *turn,
                           *seat);
  try {
    make_given_move(now, move, is_revoke);
  } catch (const IllegalMoveError& error) {
    throw IllegalMoveError(error.reason().after(
        "it is seat {}'s turn, not seat {}'s; if those between passed, ", *turn, *seat));
  }
  return now;
}

py::object match_choice(const AnyMatch& self, py::handle name) {
  return self.with([&]<class Machine>(const Machine& match) {
    const auto policy = as_policy<BridgeOf<Machine>>(name, match.rules());
    if (!match.has_mover())
      throw Error(why_no_move(match.phase()).after("there is nothing to choose: "));
    typename Machine::Move move;
    without_gil([&](const Poll& poll) { move = match.choice(policy, poll); });
    return wrapper_of(match)(move);
  });
}

// After the policies' moves, until the match is over or needs a deck.
AnyMatch match_played_out(AnyMatch self, py::handle names) {
  std::visit(
      [&]<class Machine>(Machine& match) {
        const auto policies = as_policies<BridgeOf<Machine>>(names, match.rules());
        std::vector<typename Machine::Move> moves;
        without_gil([&](const Poll& poll) {
          for (Machine ahead = match; ahead.has_mover(); ahead.play(moves.back())) {
            poll();
            moves.push_back(ahead.choice(policies[ahead.turn()], poll));
          }
        });
        for (const auto& move : moves) make_move(self, match, move);
      },
      self.machine);
  return self;
}

py::object match_view(const AnyMatch& self, int seat) {
  return self.with([&](const auto& match) {
    return match.is_opening() ? py::cast(match.opening_view(seat)) : py::cast(match.view(seat));
  });
}

// What lists the legal moves. If no seat is to move, no view has any.
py::object decision(const AnyMatch& self) {
  if (self.phase() == Phase::kPlaying) return match_state(self);
  return match_view(self, self.turn().value_or(0));
}

// Those that give the match's start, with its game, seed and index.
py::dict match_keywords(const AnyMatch& self) {
  const py::dict keywords(self.setup);
  if (!self.decks.empty()) keywords["decks"] = self.decks;
  return keywords;
}

py::tuple reduced_match(const AnyMatch& self) {
  const py::tuple moves =
      as_tuple(match_moves(self), [](py::handle move) { return py::str(move); });
  if (!self.position.is_none())
    return pickled("match from a position", self.position, moves, self.revokes);
  const py::dict keywords = match_keywords(self);
  if (keywords.empty())
    return pickled("match", self.game, self.seed, self.index, moves, self.revokes);
  return pickled("match", self.game, self.seed, self.index, moves, self.revokes, keywords);
}

constexpr const char* kMatchDoc =
    R"(A match at one of its decisions. It is its arguments and its moves, and nothing more.

Each deal takes the next of `decks`, or else a shuffle of `seed`. With neither, the match waits
for `after_deal`. A climbing game lasts for `deals` deals, by default one.

`first` is the seat that speaks first, or in Guandan leads. `levels` are the two sides' in Sheng Ji
and Guandan. `dealer` and `open_bidding` are Sheng Ji's. Where trump is bid for, bidding is open by default: every seat has a turn for
each card. With False, a seat that cannot bid is skipped, so the turns show who can.

Given only a state of any game, the match is the rest of that one deal.)";

}  // namespace

void bind_match(py::module_& module) {
  using Self = AnyMatch;
  const auto none = py::none();
  with_constructor(py::class_<Self>(module, "Match", kMatchDoc, py::is_final()), &make_match,
                   py::arg("game"), py::arg("seed") = none, py::arg("index") = 0, py::kw_only(),
                   py::arg("decks") = py::tuple(), py::arg("first") = none,
                   py::arg("levels") = none, py::arg("dealer") = none,
                   py::arg("open_bidding") = none, py::arg("deals") = none)
      .def(
          "view",
          [](const Self& self, py::handle seat) { return match_view(self, as_seat(self, seat)); },
          py::arg("seat"),
          "What this seat knows of the round, with its history. Once over, of the last round.")
      .def(
          "events_seen_by",
          [](const Self& self, py::handle seat) { return self.report.events(as_seat(self, seat)); },
          py::arg("seat"),
          "The events without another seat's buried cards, or any pass while trump is named.")
      .def(
          "legal_moves", [](const Self& self) { return decision(self).attr("legal_moves")(); },
          "Every legal move, in a fixed order.")
      .def(
          "iter_moves", [](const Self& self) { return decision(self).attr("iter_moves")(); },
          "The legal moves, one at a time.")
      .def(
          "count_moves", [](const Self& self) { return decision(self).attr("count_moves")(); },
          "The number of legal moves.")
      .def("is_legal", &is_legal_in, py::arg("move"), "Would after() accept this move?")
      .def("choice", &match_choice, py::arg("policy") = "greedy",
           "The move that this policy makes here, which is the same each time it is asked.")
      .def("after", &match_after,
           "The match after these moves. The last move of a round scores it and deals the next.")
      .def("after_bid", &match_after_bid, py::arg("seat"), py::arg("bid"),
           "The match after this seat's bid. In open bidding it need not be the seat's turn.")
      .def("after_deal", &match_after_deal, py::arg("deck"),
           "The match that was waiting for a deck, once it has this one.")
      .def("after_revoke", &match_after_revoke, py::arg("move"),
           "The match after a follow that broke its duties: it cannot win, and costs 10 points.")
      .def("_after_listed", &match_after_listed)
      .def("_played_out", &match_played_out)
      .def("_keywords", &match_keywords)
      .def(
          "__eq__",
          [](const Self& self, const Self& other) {
            return self.identity().equal(other.identity());
          },
          py::is_operator())
      .def("__hash__", [](const Self& self) { return py::hash(self.identity()); })
      .def("__repr__", &match_text)
      .def("__reduce__", &reduced_match);
  add_match_facts();
}

}  // namespace shangyou::bindings
