#include "match.hpp"
#include "shangyou/climbing/match.hpp"

namespace shangyou::bindings {
namespace {

using climbing::kBidders;
using climbing::Match;

struct ClimbingMatch {
  using Engine = Climbing;
  using Match = climbing::Match;

  static Deck read_deck(const climbing::Rules&, py::handle given) {
    return as_deck(given, climbing::kAuctionLayout);
  }

  static Match::Move read_move(const Match& match, py::handle move) {
    if (match.is_opening()) return read_opening_move(match.opening_view(match.turn()), move);
    if (py::isinstance<SpokenBid>(move))
      throw IllegalMoveError("auction_over", "the auction is over");
    const climbing::State& state = match.state();
    try {
      return climbing::read_move(state, match.hand(match.turn()),
                                 Climbing::as_move_cards(move, state, match.hand(match.turn())),
                                 match.turn());
    } catch (const PositionError& error) {  // more cards of a rank than any hand holds
      throw IllegalMoveError(error.reason());
    }
  }

  static py::object wrap(const Match&, const Match::Move& move) {
    if (const auto* bid = std::get_if<climbing::Bid>(&move)) return py::cast(SpokenBid{*bid});
    return Climbing::wrap_move(std::get<climbing::Move>(move));
  }
};

py::tuple make_auction_match(const Game<Climbing>& game, py::handle seed, py::handle index,
                             py::handle decks, py::handle first, py::handle levels,
                             py::handle dealer, bool /* every turn is open */) {
  require_auction(game.rules);
  if (!levels.is_none() || !dealer.is_none())
    throw RulesError("not_for_this_game", "{game} has no levels and no dealer",
                     name_of(game.rules));
  auto [shoe, texts] = as_shoe<ClimbingMatch>(game.rules, seed, index, decks);
  return py::make_tuple(
      Match(game.rules, std::move(shoe), as_optional_seat(first, "first", kBidders)), texts);
}

// Every seat is asked, so a bid has no passes before it.
py::list moves_of_spoken_bid(const Match& match, py::handle seat, py::handle given) {
  const int bidder = checked_seat<Error>("seat", as_integer(seat, "seat"), kBidders);
  if (!match.is_opening()) throw IllegalMoveError("auction_over", "the auction is over");
  return py::list(py::make_tuple(SpokenBid{read_opening_move(match.opening_view(bidder), given)}));
}

void add_auction_facts() {
  static constexpr std::array kNames = {"dealing", "bidding", "playing", "over"};
  add_property<Match>("phase", "",
                      [](const Match& match) { return kNames[static_cast<int>(match.phase())]; });
  add_property<Match>("hands", "", [](const Match& match) {
    return for_each_seat(kBidders, [&](int seat) { return Climbing::Hand{match.hand(seat)}; });
  });
  add_property<Match>("seats", "", [](const Match& match) {
    return for_each_seat(kBidders, [&](int place) {
      return match.landlord() ? match.auction().seat_at(place) : place;
    });
  });
  add_property<Match>("roles", "", [](const Match& match) {
    return for_each_seat(kBidders, [&](int seat) {
      return match.landlord() ? std::optional(match.rules().role(match.auction().place_of(seat)))
                              : std::nullopt;
    });
  });
  add_property<Match>("bid", "", [](const Match& match) -> py::object {
    if (!match.auction().bidder()) return py::none();
    return py::make_tuple(*match.auction().bidder(), SpokenBid{match.auction().best()});
  });
  add_property<Match>("payoffs", "", [](const Match& match) -> py::object {
    if (!match.is_over()) return py::none();
    return for_each_seat(kBidders, [&](int seat) { return match.payoff(seat); });
  });
  add_property<Match>("landlord", "", [](const Match& match) { return match.landlord(); });
  add_property<Match>("stake", "", [](const Match& match) { return match.auction().stake(); });
  for (const char* name : {"dealer", "trump", "score"})
    py::type::of<Match>().attr(name) = py::none();
}

py::tuple run_auction_matches(const Game<Climbing>& game, py::handle names, py::handle seed,
                              py::handle first, py::handle matches, py::handle threads,
                              bool keep_arrays, py::handle watch) {
  const auto policies = as_policies<Climbing>(names, game.rules);
  const std::uint64_t stream = as_seed(seed);
  Run run = run_of(first, matches, threads);
  run.columns = climbing::match_columns();
  const py::tuple results = collect(run, keep_arrays, watch, [&](const Poll& poll) {
    return simulate_matches(game.rules, policies, stream, run, poll);
  });
  return py::make_tuple(results, py::dict());
}

}  // namespace

void bind_climbing_match(py::module_& module) {
  bind_match<ClimbingMatch>(module, "Climbing")
      .def("after_revoke",
           [](const Match&, py::handle) {
             throw IllegalMoveError("cannot_revoke", "only a follow in Sheng Ji can be a revoke");
           })
      .def("moves_of_bid", &moves_of_spoken_bid)
      .def("implies_pass", [](const Match& match, int seat, py::handle) {
        return has_mover(match) && match.turn() != seat &&
               (match.is_opening() || !match.state().turns.leading());
      });
  add_auction_facts();
  module.def("match_state", &make_auction_match);
  module.def("simulate_matches", &run_auction_matches);
}

}  // namespace shangyou::bindings
