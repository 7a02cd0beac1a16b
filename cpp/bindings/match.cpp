#include "gil.hpp"
#include "opening.hpp"
#include "runs.hpp"
#include "shangyou/shengji/simulation.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

using namespace shengji;

constexpr std::array<const char*, 4> kPhaseNames = {"naming", "burying", "playing", "over"};

Score make_score(const Game<Shengji>& game, py::handle dealer, py::handle levels) {
  const auto items = as_items(levels, "levels");
  if (items.size() != 2)
    throw Error(concat("a score has two levels, the even seats' first, not ", items.size()));
  return {{Shengji::as_level(items[0]), Shengji::as_level(items[1])},
          checked_seat<Error>("dealer", as_integer(dealer, "dealer"), game.rules.players)};
}

Score score_after(Score score, const Game<Shengji>& game, py::handle points) {
  constexpr Points kLimit = Points{1} << 60;
  const Points total = as_bounded(points, "points", -kLimit, kLimit);
  if (total % 5) throw Error(concat("a round's points must be a multiple of 5, not ", total));
  if (score.is_over) throw Error("the match is over, so it has no more rounds to score");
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

py::object wrap(const Match& match, Cards move) { return Shengji::wrap_move(match.order(), move); }

Cards read_move(const Match& match, py::handle move) {
  const Cards cards = Shengji::as_move_cards(match.order(), move, match.hands()[match.turn()]);
  match.check(cards);
  return cards;
}

bool is_legal_move(const Match& match, py::handle move) {
  try {
    read_move(match, move);
    return true;
  } catch (const IllegalMoveError&) {
    return false;
  }
}

py::list legal_moves(const Match& match) {
  if (match.is_opening()) return list_opening_moves(match.opening_view(match.turn()));
  return match.is_over() ? py::list() : list_moves<Shengji>(match.state());
}

py::object iter_moves(const Match& match) {
  if (match.is_opening()) return iter_opening_moves(match.opening_view(match.turn()));
  return match.is_over() ? py::iter(py::tuple()) : Shengji::iter_moves(match.state());
}

py::object view_of(const Match& match, py::handle given) {
  const int seat = checked_seat<Error>("seat", as_integer(given, "seat"), match.rules().players);
  return match.is_opening() ? py::cast(match.opening_view(seat)) : py::cast(match.view(seat));
}

py::object choice(const Match& match, py::handle name) {
  const auto policy = as_policy<Shengji>(name, match.rules());
  if (match.is_over()) throw Error("the match is over, so there is nothing to choose");
  Cards move;
  without_gil([&](const Poll& poll) { move = match.choice(policy, poll); });
  return wrap(match, move);
}

py::list play_to_end(Match match, py::handle names) {
  const auto policies = as_policies<Shengji>(names, match.rules());
  std::vector<Shengji::Move> made;
  without_gil([&](const Poll& poll) {
    while (!match.is_over()) {
      poll();
      const Cards move = match.choice(policies[match.turn()], poll);
      made.push_back({match.order(), move});
      match.play(move);
    }
  });
  py::list moves;
  for (const auto& [order, cards] : made) moves.append(Shengji::wrap_move(order, cards));
  return moves;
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

// Python's Match documents these.
void add_match_facts() {
  add_property<Match>(
      "phase", "", [](const Match& match) { return kPhaseNames[static_cast<int>(match.phase())]; });
  add_property<Match>("turn", "", [](const Match& match) {
    return match.is_over() ? std::nullopt : std::optional(match.turn());
  });
  add_property<Match>("hands", "", [](const Match& match) { return hands(match); });
  add_property<Match>("dealer", "", [](const Match& match) { return match.dealer(); });
  add_property<Match>("roles", "", [](const Match& match) { return roles(match); });
  add_property<Match>("trump", "", [](const Match& match) {
    const Auction& auction = match.auction();
    return Shengji::wrap_trump(auction.suit_named(auction.bid));
  });
  add_property<Match>("bid", "", [](const Match& match) { return bid(match); });
  add_property<Match>("state", "", [](const Match& match) {
    return match.phase() == Phase::kPlaying ? std::optional(match.state()) : std::nullopt;
  });
  add_property<Match>("last_round", "", [](const Match& match) { return match.last_round(); });
  add_property<Match>("rounds", "", [](const Match& match) { return match.rounds(); });
  add_property<Match>("score", "", [](const Match& match) { return match.score(); });
}

void bind_match_state(py::module_& module) {
  py::class_<Match>(module, "MatchState", py::is_final(), not_instantiable())
      .def("legal_moves", &legal_moves)
      .def("iter_moves", &iter_moves)
      .def("count_moves", &Match::count_moves)
      .def("is_legal", &is_legal_move)
      .def("view", &view_of)
      .def("choice", &choice)
      .def("play_out", &play_to_end)
      .def("after_revoke",
           [](Match match, py::handle given) {
             const Cards cards =
                 Shengji::as_move_cards(match.order(), given, match.hands()[match.turn()]);
             const py::object move = wrap(match, cards);
             match.revoke(cards);
             return py::make_tuple(match, move);
           })
      .def("after", [](Match match, py::handle given) {
        const Cards cards = read_move(match, given);
        const py::object move = wrap(match, cards);
        match.play(cards);
        return py::make_tuple(match, move);
      });
  add_match_facts();
  module.def("match_state", [](const Game<Shengji>& game, py::handle seed, py::handle index) {
    return Match(game.rules, as_seed(seed), as_seed(index, "index"));
  });
}

py::tuple run_matches(const Game<Shengji>& game, py::handle names, py::handle seed,
                      py::handle first, py::handle matches, py::handle threads, bool keep_arrays,
                      py::handle watch) {
  const auto policies = as_policies<Shengji>(names, game.rules);
  const std::uint64_t stream = as_seed(seed);
  Run run{.first = as_seed(first, "first"),
          .trials = static_cast<std::uint64_t>(as_bounded(matches, "matches", 0, kMostDeals)),
          .threads = as_threads(threads),
          .columns = match_columns()};
  RoundTallies rounds;
  const py::tuple results = collect(run, keep_arrays, watch, [&](const Poll& poll) {
    return simulate_matches(game.rules, policies, stream, run, rounds, poll);
  });
  return py::make_tuple(results, py::dict(py::arg("points") = rounds.points.counts(),
                                          py::arg("level_change") = rounds.level_change.counts()));
}

}  // namespace

void bind_match(py::module_& module) {
  bind_score(module);
  bind_match_state(module);
  module.def("simulate_matches", &run_matches);
}

}  // namespace shangyou::bindings
