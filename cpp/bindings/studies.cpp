#include <pybind11/numpy.h>

#include "climbing.hpp"
#include "gil.hpp"
#include "hands.hpp"
#include "runs.hpp"
#include "shangyou/climbing/fewest.hpp"
#include "sources.hpp"

namespace shangyou::bindings {
namespace {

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
void bind_for_engine(py::module_& module) {
  module.def("pattern_bits", [](const Game<B>& game) {
    py::dict bits;
    for (const auto& [name, index] : B::Studies::patterns(game.rules)) bits[name.c_str()] = index;
    return bits;
  });
  module.def("held_patterns", [](const Start<B>& deals, py::handle seed, py::handle first,
                                 py::handle count, py::handle threads) {
    const Source<B> source = as_source<B>(deals);
    Run run = run_of(first, count, threads);
    run.columns = {{"held", source.rules.players}};
    return fill_column(run, [&, stream = as_seed(seed)](auto index, auto* row, const Poll& poll) {
      Random random(stream, index);
      const auto state = source(random, poll);
      for (int seat = 0; seat < state.players(); ++seat)
        row[seat] = static_cast<std::int32_t>(B::Studies::held_patterns(state, seat));
    });
  });
  module.def("least_winning_payoff",
             [](const Game<B>& game) { return game.rules.least_winning_payoff(); });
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

}  // namespace

void bind_studies(py::module_& module) {
  bind_for_engine<Climbing>(module);
  bind_for_engine<Shengji>(module);
  module.def("fewest_plays", &fewest_plays);
  module.def("count_fewest_plays", &count_fewest_plays);
}

}  // namespace shangyou::bindings
