#include "match.hpp"
#include "shangyou/shengji/simulation.hpp"

namespace shangyou::bindings {
namespace {

using namespace shengji;

constexpr std::array kPhaseNames = {"naming", "burying", "playing", "over", "dealing"};

Score make_score(const Game<Shengji>& game, py::handle dealer, py::handle levels) {
  const auto items = as_items(levels, "levels");
  if (items.size() != 2)
    throw Error("bad_argument", "a score has two {argument}, the even seats' first, not {}",
                "levels", items.size());
  return {{Shengji::as_level(items[0]), Shengji::as_level(items[1])},
          checked_seat<Error>("dealer", as_integer(dealer, "dealer"), game.rules.players)};
}

Score score_after(Score score, const Game<Shengji>& game, py::handle points) {
  constexpr Points kLimit = Points{1} << 60;
  const Points total = as_bounded(points, "points", -kLimit, kLimit);
  if (total % 5)
    throw Error("bad_points", "a round's points must be a multiple of 5, not {points}", total);
  if (score.is_over)
    throw Error("game_over", "the match is over, so it has no more rounds to score");
  score.add_round(game.rules, total);
  return score;
}

void bind_score(py::module_& module) {
  const auto hash = [](const Score& score) {
    return (score.levels[0] * kRanks + score.levels[1]) * kMostPlayers + score.dealer;
  };
  value_class<Score>(module, "MatchScore", "The inside of a Score.", hash)
      .def("after", &score_after);
  // Python's Score documents these.
  add_property<Score>("dealer", "", [](const Score& score) { return score.dealer; });
  add_property<Score>("levels", "",
                      [](const Score& score) { return as_tuple(score.levels, level_text); });
  add_property<Score>("level", "", [](const Score& score) { return level_text(score.level()); });
  add_property<Score>("winner", "", [](const Score& score) {
    return score.is_over ? std::optional(score.defenders()) : std::nullopt;
  });
  module.def("match_score", &make_score);
}

struct ShengjiMatch {
  using Engine = Shengji;
  using Match = shengji::Match;

  static Deck read_deck(const Rules& rules, py::handle given) {
    const Deck deck = as_deck(given, layout_of(rules));
    refuse_redeal(rules, deck);
    return deck;
  }

  static Cards read_cards(const Match& match, int seat, py::handle move) {
    return Shengji::as_move_cards(match.order(), move, match.hands()[seat]);
  }

  static Cards read_move(const Match& match, py::handle move) {
    const Cards cards = read_cards(match, match.turn(), move);
    match.check(cards);
    return cards;
  }

  static py::object wrap(const Match& match, Cards move) {
    return Shengji::wrap_move(match.order(), move);
  }
};

py::tuple make_match(const Game<Shengji>& game, py::handle seed, py::handle index, py::handle decks,
                     py::handle first, py::handle levels, py::handle dealer, bool open_bidding) {
  MatchSetup setup{.dealer = as_optional_seat(dealer, "dealer", game.rules.players),
                   .first = as_optional_seat(first, "first", game.rules.players),
                   .open_bidding = open_bidding};
  if (!levels.is_none()) setup.levels = make_score(game, py::int_(0), levels).levels;
  auto [shoe, texts] = as_shoe<ShengjiMatch>(game.rules, seed, index, decks);
  return py::make_tuple(Match(game.rules, std::move(shoe), setup), texts);
}

py::tuple match_after_revoke(Match match, py::handle given) {
  const Cards cards = ShengjiMatch::read_cards(match, match.turn(), given);
  const py::object move = ShengjiMatch::wrap(match, cards);
  match.revoke(cards);
  return py::make_tuple(match, move);
}

// The passes that are due before a seat's bid, and the bid.
py::list moves_of_bid(const Match& match, py::handle seat, py::handle given) {
  const int bidder = checked_seat<Error>("seat", as_integer(seat, "seat"), match.rules().players);
  const Cards cards = ShengjiMatch::read_cards(match, bidder, given);
  py::list moves;
  for (int left = match.passes_before(bidder, cards); left--;)
    moves.append(ShengjiMatch::wrap(match, {}));
  moves.append(ShengjiMatch::wrap(match, cards));
  return moves;
}

// A record does not show how long a seat waited, so it bids as soon as it can.
bool implies_pass(const Match& match, int seat, py::handle move) {
  return match.has_open_bidding() &&
         !(match.turn() == seat && accepts([&] { ShengjiMatch::read_move(match, move); }));
}

py::tuple hands(const Match& match) {
  return as_tuple(std::span(match.hands()).first(match.rules().players),
                  [&](Cards hand) { return Shengji::Hand{match.order(), hand}; });
}

py::object bid(const Match& match) {
  const Auction& auction = match.auction();
  if (!auction.bidder) return py::none();
  return py::make_tuple(*auction.bidder, Shengji::wrap_move(auction.order, auction.bid));
}

py::tuple roles(const Match& match) {
  const std::optional<int> dealer = match.dealer();
  return for_each_seat(match.rules().players, [&](int seat) {
    return dealer ? std::optional(Rules::role(seat, *dealer)) : std::nullopt;
  });
}

py::object payoffs(const Match& match) {
  if (!match.is_over()) return py::none();
  return for_each_seat(match.rules().players, [&](int seat) {
    return Rules::same_side(seat, match.score().dealer) ? 1 : -1;
  });
}

void add_match_facts() {
  add_property<Match>(
      "phase", "", [](const Match& match) { return kPhaseNames[static_cast<int>(match.phase())]; });
  add_property<Match>("hands", "", [](const Match& match) { return hands(match); });
  add_property<Match>("seats", "", [](const Match& match) {
    return for_each_seat(match.rules().players, std::identity());
  });
  add_property<Match>("roles", "", [](const Match& match) { return roles(match); });
  add_property<Match>("bid", "", [](const Match& match) { return bid(match); });
  add_property<Match>("payoffs", "", [](const Match& match) { return payoffs(match); });
  add_property<Match>("dealer", "", [](const Match& match) { return match.dealer(); });
  add_property<Match>("trump", "", [](const Match& match) {
    const Auction& auction = match.auction();
    return Shengji::wrap_trump(auction.suit_named(auction.bid));
  });
  add_property<Match>("score", "", [](const Match& match) { return match.score(); });
  for (const char* name : {"landlord", "stake"}) py::type::of<Match>().attr(name) = py::none();
}

py::tuple run_matches(const Game<Shengji>& game, py::handle names, py::handle seed,
                      py::handle first, py::handle matches, py::handle threads, bool keep_arrays,
                      py::handle watch) {
  const auto policies = as_policies<Shengji>(names, game.rules);
  const std::uint64_t stream = as_seed(seed);
  Run run = run_of(first, matches, threads);
  run.columns = match_columns();
  RoundTallies rounds;
  const py::tuple results = collect(run, keep_arrays, watch, [&](const Poll& poll) {
    return simulate_matches(game.rules, policies, stream, run, rounds, poll);
  });
  return py::make_tuple(results, py::dict(py::arg("points") = rounds.points.counts(),
                                          py::arg("level_change") = rounds.level_change.counts()));
}

}  // namespace

void bind_shengji_match(py::module_& module) {
  bind_score(module);
  bind_match<ShengjiMatch>(module, "Shengji")
      .def("after_revoke", &match_after_revoke)
      .def("moves_of_bid", &moves_of_bid)
      .def("implies_pass", &implies_pass);
  add_match_facts();
  module.def("match_state", &make_match);
  module.def("simulate_matches", &run_matches);
}

}  // namespace shangyou::bindings
