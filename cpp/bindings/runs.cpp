#include "runs.hpp"

#include <pybind11/numpy.h>

#include "gil.hpp"
#include "sources.hpp"

namespace shangyou::bindings {
namespace {

// The policies of a run, and the source that may refer to them.
template <class B>
struct Lineup {
  const std::vector<Policy<typename B::State>> policies;
  const Source<B> source;

  Lineup(const Start<B>& start, py::handle names, bool policies_open, bool belief)
      : policies(as_policies<B>(names, rules_of<B>(start))),
        source(as_source<B>(start, belief,
                            std::span(policies).first(policies_open ? policies.size() : 0))) {}
};

template <class B>
py::tuple simulate_deals(const Start<B>& start, py::handle names, bool policies_open, bool belief,
                         py::handle seed, py::handle first, py::handle deals, py::handle threads,
                         bool keep_arrays, py::handle watch) {
  const Lineup<B> lineup(start, names, policies_open, belief);
  const std::uint64_t stream = as_seed(seed);
  Run run = run_of(first, deals, threads);
  run.columns = B::columns(lineup.source.rules);
  return collect(run, keep_arrays, watch, [&](const Poll& poll) {
    return simulate<B>(lineup.source, lineup.policies, stream, run, poll);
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
    std::tie(state, moves) = replay<B>(lineup.source, lineup.policies, stream, deal, poll);
  });
  return py::make_tuple(
      state, as_tuple(moves, [&](const auto& move) { return B::wrap_move(state, move); }));
}

// (the seat to move, the copies of each face in each hand) at the start of each deal. The second is
// empty unless `with_hands`.
template <class B>
py::tuple list_starts(const Start<B>& start, py::handle names, bool policies_open, bool belief,
                      py::handle seed, py::handle deals, py::handle threads, bool with_hands) {
  const Lineup<B> lineup(start, names, policies_open, belief);
  const std::uint64_t stream = as_seed(seed);
  Run run = run_of(py::int_(0), deals, threads);
  const py::ssize_t trials = run.trials, seats = with_hands ? lineup.source.rules.players : 0;
  py::array_t<std::int8_t> turns(trials), hands({trials, seats, py::ssize_t{B::Studies::kFaces}});
  std::int8_t *turn = turns.mutable_data(), *counts = hands.mutable_data();
  const std::uint64_t batch = fit<typename B::State>(run, lineup.policies, 64);
  without_gil([&](const Poll& poll) {
    run.perform(batch, poll, [&](std::uint64_t index, std::int32_t*, const Poll& own_poll) {
      Random random(stream, index);
      const auto state = lineup.source.start(random, {"deal", index, own_poll}).state;
      turn[index] = static_cast<std::int8_t>(state.turn());
      for (int seat = 0; seat < seats; ++seat)
        B::Studies::count_faces(state, seat, counts + (index * seats + seat) * B::Studies::kFaces);
    });
  });
  return py::make_tuple(turns, hands);
}

template <class B>
void bind_simulating(py::module_& module) {
  module.def("simulate", &simulate_deals<B>);
  module.def("replay", &replay_deal<B>);
  module.def("starts", &list_starts<B>);
}

}  // namespace

Run run_of(py::handle first, py::handle deals, py::handle threads) {
  return {.first = as_seed(first, "first"),
          .trials = static_cast<std::uint64_t>(as_bounded(deals, "deals", 0, kMostDeals)),
          .threads = as_threads(threads)};
}

py::tuple collect(Run& run, bool keep_arrays, py::handle watch,
                  const std::function<std::vector<Tally>(const Poll&)>& work) {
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
  return py::make_tuple(arrays, counts);
}

void bind_runs(py::module_& module) {
  bind_policies(module);
  bind_simulating<Climbing>(module);
  bind_simulating<Shengji>(module);
}

}  // namespace shangyou::bindings
