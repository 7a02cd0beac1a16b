#include "runs.hpp"

#include <pybind11/numpy.h>

#include <variant>

#include "climbing.hpp"
#include "gil.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

// All of a game's deals, or those that meet some constraints.
template <class B>
using Source = std::variant<Game<B>, Deals<B>>;

template <class B>
const typename B::Rules& rules_of(const Source<B>& source) {
  return source.index() ? std::get<1>(source).rules() : std::get<0>(source).rules;
}

template <class B>
void bind_simulating(py::module_& module) {
  module.def(
      "simulate", [](const Source<B>& source, py::handle names, py::handle seed, py::handle first,
                     py::handle deals, py::handle threads, bool keep_arrays, py::handle watch) {
        const auto policies = as_policies<B>(names, rules_of<B>(source));
        const std::uint64_t stream = as_seed(seed);
        Run run{.first = as_seed(first, "first"),
                .trials = static_cast<std::uint64_t>(as_bounded(deals, "deals", 0, kMostDeals)),
                .threads = as_threads(threads),
                .columns = B::columns(rules_of<B>(source))};
        return collect(run, keep_arrays, watch, [&](const Poll& poll) {
          return simulate<B>(rules_of<B>(source), policies, stream, run, poll,
                             std::get_if<Deals<B>>(&source));
        });
      });
  module.def(
      "replay", [](const Source<B>& source, py::handle names, py::handle seed, py::handle index) {
        const auto policies = as_policies<B>(names, rules_of<B>(source));
        const std::uint64_t stream = as_seed(seed), deal = as_seed(index, "index");
        typename B::State start;
        std::vector<typename B::State::Move> moves;
        without_gil([&](const Poll& poll) {
          std::tie(start, moves) = replay<B>(rules_of<B>(source), policies, stream, deal, poll,
                                             std::get_if<Deals<B>>(&source));
        });
        return py::make_tuple(
            start, as_tuple(moves, [&](const auto& move) { return B::wrap_move(start, move); }));
      });
}

}  // namespace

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
  bind_simulating<Climbing>(module);
  bind_simulating<Shengji>(module);
}

}  // namespace shangyou::bindings
