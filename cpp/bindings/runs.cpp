// Runs of many deals or matches: simulations, studies and training.

#include <variant>

#include "climbing.hpp"
#include "guandan.hpp"
#include "match_family.hpp"
#include "policies.hpp"
#include "shangyou/climbing/fewest.hpp"
#include "shangyou/shengji/bots/opening.hpp"
#include "shangyou/shengji/simulation.hpp"
#include "shangyou/sim/playout.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

constexpr std::int64_t kMostDeals = std::int64_t{1} << 48;

// With no columns yet.
Run run_of(py::handle first, py::handle deals, py::handle threads) {
  return {.first = as_seed(first, "first"),
          .trials = static_cast<std::uint64_t>(as_bounded(deals, "deals", 0, kMostDeals)),
          .threads = as_threads(threads)};
}

// {column: array} for the moves of all the trials, with their text end to end, and the number of
// "moves" in each trial.
py::dict log_arrays(const std::vector<MoveLog>& logs) {
  std::vector<std::int32_t> counts;
  std::string text;
  py::ssize_t moves = 0;
  for (const MoveLog& log : logs) {
    moves += counts.emplace_back(log.moves().size());
    text += log.text();
  }
  py::dict arrays(py::arg("moves") = as_array<std::int32_t>(std::move(counts)),
                  py::arg("text") = as_array<std::uint8_t>(std::move(text)));
  std::vector<LoggedMove> rows;
  rows.reserve(moves);
  for (const MoveLog& log : logs) rows.insert(rows.end(), log.moves().begin(), log.moves().end());
  arrays["rows"] = as_array<LoggedMove>(std::move(rows));
  return arrays;
}

// Runs `work`, and gives ({column: array}, {column: [{value: count} for each cell]}, log arrays).
py::tuple collect(Run& run, bool keep_arrays, bool keep_log, py::handle watch,
                  const std::function<std::vector<Tally>(const Poll&)>& work) {
  if (keep_log) run.logs.resize(run.trials);
  py::dict arrays, counts;
  if (keep_arrays)
    for (const Column& column : run.columns) {
      std::vector<py::ssize_t> shape{static_cast<py::ssize_t>(run.trials)};
      if (column.width) shape.push_back(column.width);
      py::array_t<std::int32_t> array(shape);
      run.arrays.push_back(array.mutable_data());
      arrays[column.name] = array;
    }
  std::vector<Tally> tallies;
  without_gil([&](const Poll& poll) { tallies = work(poll); },
              [&] { call_python(watch, py::int_(run.done.load())); });
  auto tally = tallies.begin();
  for (const Column& column : run.columns) {
    py::list cells;
    for (int cell = 0; cell < column.cells(); ++cell) cells.append(tally++->counts());
    counts[column.name] = cells;
  }
  return py::make_tuple(arrays, counts, keep_log ? log_arrays(run.logs) : py::dict());
}

// What Python may give as the start of a run's deals.
template <class B>
struct StartOf {
  using Type = std::variant<Game<B>, Deals<B>, typename B::State, typename B::View>;
};
template <>
struct StartOf<Shengji> {
  using Type = std::variant<Game<Shengji>, Deals<Shengji>, shengji::State, shengji::View,
                            shengji::OpeningView>;
};
template <class B>
using Start = typename StartOf<B>::Type;

template <class B>
typename B::Rules rules_of(const Start<B>& start) {
  return std::visit(
      [](const auto& given) {
        if constexpr (requires { given.rules(); })
          return given.rules();
        else
          return given.rules;
      },
      start);
}

// It refers to the start and to the policies. A view's worlds are drawn by the `belief`, or else by
// fair shuffles. With `openers`, they name trump and bury.
template <class B>
Source<typename B::Engine> as_source(const Start<B>& start, bool belief = true,
                                     Policies<typename B::State> openers = {}) {
  using State = typename B::State;
  Source<typename B::Engine> source{rules_of<B>(start)};
  const auto* deals = std::get_if<Deals<B>>(&start);
  if (const auto* state = std::get_if<State>(&start)) {
    State position = *state;
    // Equal states give equal runs.
    if constexpr (std::same_as<B, Climbing>) position.traded = {};
    source.draw = [position](Random&, const Poll&) { return position; };
  } else if (const auto* view = std::get_if<typename B::View>(&start)) {
    source.draw = [worlds = worlds_of<B>(*view, belief)](Random& random, const Poll& poll) {
      return worlds->draw(random, poll);
    };
    source.history = view->history;
  } else if (deals) {
    source.draw = std::cref(*deals);
  }
  if (openers.empty()) return source;

  if constexpr (std::same_as<B, Shengji>) {
    if (const auto* view = std::get_if<shengji::OpeningView>(&start)) {
      source.open = [view, openers](Random& random, const PolicyContext& context) {
        return play_opening(sample_opening(*view, random), openers, random, context, view->history);
      };
      return source;
    }
    if (deals || !start.index()) {
      const Deals<B> own = deals ? *deals : Deals<B>(source.rules, {});
      source.open = [own, openers](Random& random, const PolicyContext& context) {
        return deal_with_opening(own, openers, random, context);
      };
      return source;
    }
  }
  throw Error("no_opening",
              "only a fresh deal of Sheng Ji has an opening for the policies to play");
}

// The policies of a run, and the source that may refer to them.
template <class B>
struct Lineup {
  const std::vector<Policy<typename B::State>> policies;
  const Source<typename B::Engine> source;

  Lineup(const Start<B>& start, py::handle names, bool policies_open, bool belief)
      : policies(as_policies<B>(names, rules_of<B>(start))),
        source(as_source<B>(start, belief,
                            std::span(policies).first(policies_open ? policies.size() : 0))) {}
};

template <class B>
py::tuple simulate_deals(const Start<B>& start, py::handle names, bool policies_open, bool belief,
                         py::handle seed, py::handle first, py::handle deals, py::handle threads,
                         bool keep_arrays, bool keep_log, py::handle watch) {
  const Lineup<B> lineup(start, names, policies_open, belief);
  const std::uint64_t stream = as_seed(seed);
  Run run = run_of(first, deals, threads);
  run.columns = B::columns(lineup.source.rules);
  return collect(run, keep_arrays, keep_log, watch, [&](const Poll& poll) {
    return simulate(lineup.source, lineup.policies, stream, run, poll);
  });
}

template <class B>
py::tuple replay_deal(const Start<B>& start, py::handle names, bool policies_open, bool belief,
                      py::handle seed, py::handle index) {
  const Lineup<B> lineup(start, names, policies_open, belief);
  const std::uint64_t stream = as_seed(seed), deal = as_seed(index, "index");
  typename B::State state;
  std::vector<typename B::State::Move> moves;
  without_gil([&](const Poll& poll) {
    std::tie(state, moves) = replay(lineup.source, lineup.policies, stream, deal, poll);
  });
  return py::make_tuple(
      state, as_tuple(moves, [&](const auto& move) { return B::wrap_move(state, move); }));
}

// The copies of each face in each hand at the start of each deal.
template <class B>
py::array list_hands(const Start<B>& start, py::handle names, bool policies_open, bool belief,
                     py::handle seed, py::handle deals, py::handle threads) {
  const Lineup<B> lineup(start, names, policies_open, belief);
  const std::uint64_t stream = as_seed(seed);
  Run run = run_of(py::int_(0), deals, threads);
  const py::ssize_t trials = run.trials, seats = lineup.source.rules.players;
  py::array_t<std::int8_t> hands({trials, seats, py::ssize_t{B::Studies::kFaces}});
  std::int8_t* counts = hands.mutable_data();
  const std::uint64_t batch = fit_to_policies<typename B::State>(run, lineup.policies, 64);
  without_gil([&](const Poll& poll) {
    run.perform(batch, poll, [&](std::uint64_t index, std::int32_t*, const Poll& own_poll) {
      Random random(stream, index);
      const auto state = lineup.source.start(random, {"deal", index, own_poll}).state;
      for (int seat = 0; seat < seats; ++seat)
        B::Studies::count_faces(state, seat, counts + (index * seats + seat) * B::Studies::kFaces);
    });
  });
  return hands;
}

// The text and the points of each round's kitty, from a run's columns.
py::tuple describe_kitties(const py::array_t<std::int32_t>& levels,
                           const py::array_t<std::int32_t>& trumps,
                           const py::array_t<std::int32_t>& kitties) {
  const Poll poll = poll_with_gil();
  py::list texts;
  std::vector<std::int32_t> points;
  for (py::ssize_t round = 0; round < kitties.shape(0); ++round, poll()) {
    // A stored run may hold any numbers.
    const shengji::Order order(std::clamp(levels.at(round) - 2, 0, shengji::kAce),
                               std::clamp(trumps.at(round), 0, shengji::kNoTrump));
    Cards kitty;
    for (py::ssize_t card = 0; card < kitties.shape(1); ++card)
      if (const unsigned face = kitties.at(round, card); face < shengji::kDeckSize)
        kitty += Cards::of(order.from_deck(bit(face)));
    texts.append(kitty ? py::object(py::str(to_text(order, kitty))) : py::none());
    points.push_back(order.points(kitty));
  }
  return py::make_tuple(texts, as_array<std::int32_t>(std::move(points)));
}

template <class B>
void bind_simulating(py::module_& module) {
  module.def("simulate", &simulate_deals<B>);
  module.def("replay", &replay_deal<B>);
  module.def("starting_hands", &list_hands<B>);
  module.def("logged_patterns", [](const Game<B>&) { return B::logged_patterns(); });
}

// Calls fill(index, row, poll) for each trial of a run with one column, which it returns.
template <class Fill>
py::array_t<std::int32_t> fill_column(Run& run, Fill fill) {
  constexpr std::uint64_t kBatch = 256;
  std::vector<py::ssize_t> shape{static_cast<py::ssize_t>(run.trials)};
  if (run.columns[0].width) shape.push_back(run.columns[0].width);
  py::array_t<std::int32_t> array(shape);
  run.arrays = {array.mutable_data()};
  without_gil([&](const Poll& poll) { run.perform(kBatch, poll, fill); });
  return array;
}

template <class B>
void bind_studies(py::module_& module) {
  module.def("pattern_bits", [](const Game<B>& game) {
    py::dict bits;
    for (const auto& [name, index] : B::Studies::patterns(game.rules)) bits[name.c_str()] = index;
    return bits;
  });
  module.def("held_patterns", [](const Start<B>& deals, py::handle seed, py::handle first,
                                 py::handle count, py::handle threads) {
    const Source<typename B::Engine> source = as_source<B>(deals);
    Run run = run_of(first, count, threads);
    run.columns = {{"held", source.rules.players}};
    return fill_column(run, [&, stream = as_seed(seed)](auto index, auto* row, const Poll& poll) {
      Random random(stream, index);
      const auto state = source(random, poll);
      for (int seat = 0; seat < state.players(); ++seat)
        row[seat] = static_cast<std::int32_t>(B::Studies::held_patterns(state, seat));
    });
  });
  module.def("deal_endgame",
             [](const Start<B>& deals, py::handle cards, py::handle seed, py::handle index) {
               Random random(as_seed(seed), as_seed(index, "index"));
               const auto dealt = as_source<B>(deals)(random, poll_with_gil());
               return B::Studies::endgame(dealt, as_integer(cards, "cards"), random);
             });
  module.def("mover_wins", [](const typename B::State& state, std::int64_t value) {
    return B::Studies::mover_wins(state, value);
  });
}

py::list fewest_plays(const Game<Climbing>& game, py::handle cards) {
  const climbing::Hand hand = checked_hand(game.rules, cards);
  std::vector<climbing::Move> plays;
  without_gil([&](const Poll& poll) { plays = fewest_plays(game.rules, hand, poll); });
  return py::list(as_tuple(plays, [](const auto& play) { return Climbing::wrap_move(play); }));
}

py::array count_fewest_plays(const Game<Climbing>& game, py::handle given, bool counted,
                             py::handle threads) {
  const auto hands = checked_hands(game.rules, given, counted);
  Run run{.trials = hands.size(), .threads = as_threads(threads), .columns = {{"plays"}}};
  return fill_column(run, [&](auto index, auto* row, const Poll& poll) {
    *row = static_cast<std::int32_t>(fewest_plays(game.rules, hands[index], poll).size());
  });
}

TrainingRun::Part as_part(py::handle only) {
  if (only.is_none()) return TrainingRun::kAll;
  const std::string_view name = as_text(only, "only");
  if (name != "play" && name != "belief")
    throw Error(not_a_choice("only", name, {"play", "belief"}));
  return name == "play" ? TrainingRun::kPlay : TrainingRun::kBelief;
}

template <class B>
std::unique_ptr<Trainer> start_training(const Game<B>& game, py::handle deals, py::handle seed,
                                        bool afresh, bool mixed, py::handle only) {
  const auto total = static_cast<std::uint64_t>(as_bounded(deals, "deals", 1, kMostDeals));
  return make_trainer(game.rules, {as_seed(seed), total, afresh, afresh || mixed, as_part(only)});
}

// Whole batches, so that a trainer that is stopped can still be saved.
void learn_until(Trainer& trainer, std::uint64_t deals, py::handle watch) {
  without_gil(
      [&](const Poll& poll) {
        for (; trainer.deals_done() < deals; poll()) trainer.learn_batch();
      },
      [&] { call_python(watch, py::int_(trainer.deals_done())); });
}

void bind_training(py::module_& module) {
  py::class_<Trainer>(module, "Trainer", py::is_final(), not_instantiable())
      .def("learn_until", &learn_until)
      .def("deals_done", &Trainer::deals_done)
      .def("weights", [](const Trainer& trainer) { return py::bytes(trainer.weights()); })
      .def("save", [](const Trainer& trainer) { return py::bytes(trainer.save()); })
      .def("restore", &Trainer::restore);
  module.def("trainer", &start_training<Climbing>);
  module.def("trainer", &start_training<Shengji>);
  module.def("trainer", &start_training<Guandan>);
}

// Gives the results of the matches, and the counts over all their rounds.
template <class B>
py::tuple run_matches(const Game<B>& game, py::handle each, py::handle names, py::handle seed,
                      py::handle first, py::handle matches, py::handle threads, bool keep_arrays,
                      bool keep_log, py::handle watch) {
  const auto policies = as_policies<B>(names, game.rules);
  const std::uint64_t stream = as_seed(seed);
  Run run = run_of(first, matches, threads);
  [[maybe_unused]] const int deals = read_deals(game.rules, each);
  if constexpr (std::same_as<B, Climbing>) run.columns = climbing::match_columns(game.rules, deals);
  if constexpr (std::same_as<B, Shengji>) run.columns = shengji::match_columns();
  if constexpr (std::same_as<B, Guandan>) run.columns = guandan::match_columns();
  shengji::RoundTallies rounds;
  const py::tuple results = collect(run, keep_arrays, keep_log, watch, [&](const Poll& poll) {
    if constexpr (std::same_as<B, Climbing>)
      return simulate_matches(game.rules, deals, policies, stream, run, poll);
    else if constexpr (std::same_as<B, Shengji>)
      return simulate_matches(game.rules, policies, stream, run, rounds, poll);
    else
      return simulate_matches(game.rules, policies, stream, run, poll);
  });
  if (!std::same_as<B, Shengji>) return py::make_tuple(results, py::dict());
  return py::make_tuple(results, py::dict(py::arg("points") = rounds.points.counts(),
                                          py::arg("level_change") = rounds.level_change.counts()));
}

}  // namespace

void bind_runs(py::module_& module) {
  PYBIND11_NUMPY_DTYPE(LoggedMove, phase, seat, pattern, rank, suit, leads, forced, suits_emptied,
                       size, cards_left, points, text_size, deal, trick, trick_points, trick_winner,
                       won, payoff);
  module.attr("PHASES") = kPhaseNames;
  module.def("describe_kitties", &describe_kitties);
  bind_simulating<Climbing>(module);
  bind_simulating<Shengji>(module);
  bind_simulating<Guandan>(module);
  module.def("simulate_matches", &run_matches<Climbing>);
  module.def("simulate_matches", &run_matches<Shengji>);
  module.def("simulate_matches", &run_matches<Guandan>);
  bind_studies<Climbing>(module);
  bind_studies<Shengji>(module);
  bind_studies<Guandan>(module);
  module.def("fewest_plays", &fewest_plays);
  module.def("count_fewest_plays", &count_fewest_plays);
  bind_training(module);
}

}  // namespace shangyou::bindings
