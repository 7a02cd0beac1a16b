// The states and views here are shangyou's own objects, which pybind11 shares between modules.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <shangyou/climbing/engine.hpp>
#include <shangyou/guandan/engine.hpp>
#include <shangyou/search/plain.hpp>
#include <shangyou/shengji/engine.hpp>

namespace shangyou::hooks {

namespace py = pybind11;
using std::optional;

void check_signals() {
  if (PyErr_CheckSignals()) throw py::error_already_set();
}

climbing::Goal goal_of(const climbing::State& state, int seat, const optional<std::string>& name) {
  using enum climbing::Objective;
  return climbing::Goal::of(state.rules, seat,
                            name == "place"    ? kPlace
                            : name == "payoff" ? kPayoff
                                               : kWin);
}

shengji::Goal goal_of(const shengji::State& state, int seat, const optional<std::string>& name) {
  using enum shengji::Objective;
  return shengji::Goal::of(state, seat,
                           name == "payoff" ? kPayoff
                           : name == "win"  ? kWin
                                            : kPoints);
}

guandan::Goal goal_of(const guandan::State&, int seat, const optional<std::string>& name) {
  using enum guandan::Objective;
  return guandan::Goal::of(seat, name == "payoff" ? kPayoff : kWin);
}

// The value by the plain search, or nothing if the time runs out.
template <class State>
optional<int> value(const State& state, optional<int> seat, const optional<std::string>& objective,
                    optional<double> seconds) {
  Budget budget({.seconds = seconds.value_or(Limits{}.seconds)});
  const Poll poll = check_signals;
  Meter meter(budget, poll);
  try {
    return plain_value(goal_of(state, seat.value_or(state.turn()), objective), state, meter);
  } catch (const LimitReached&) {
    return std::nullopt;
  }
}

template <class State>
std::uint64_t count_sequences(const State& state, int depth) {
  Budget budget;
  const Poll poll = check_signals;
  Meter meter(budget, poll);
  return perft(state, depth, meter);
}

// Writes out every move of each state, so many times over, and returns their number.
template <class State>
std::uint64_t list_moves(const std::vector<State>& states, int repeats) {
  std::uint64_t most = 0;
  for (const State& state : states) most = std::max<std::uint64_t>(most, state.count_moves());
  std::vector<typename State::Move> moves(most);
  return run_hot([&states, repeats, first = moves.data()] {
    std::uint64_t total = 0;
    for (int repeat = 0; repeat < repeats; ++repeat)
      for (const State& state : states) {
        auto* next = first;
        state.each_move([&](const auto& move) {
          *next++ = move;
          return true;
        });
        total += next - first;
#if defined(__GNUC__)
        asm volatile("" : : "r"(first) : "memory");  // or the writes would be dropped
#endif
      }
    return total;
  });
}

// Every state that gives the view, with its chance; nothing if there are more than `most`.
template <class E>
auto worlds(const typename E::View& view, std::uint64_t most) {
  std::vector<std::pair<typename E::State, double>> all;
  const bool few = typename E::Sampler(view).each_world(
      most, [&](const auto& state, double chance) { all.emplace_back(state, chance); });
  return few ? optional(all) : std::nullopt;
}

template <class E>
void bind(py::module_& module) {
  using State = typename E::State;
  module.def("plain_value", &value<State>, py::arg("state"), py::arg("seat") = py::none(),
             py::arg("objective") = py::none(), py::arg("time_limit") = py::none());
  module.def("perft", &count_sequences<State>);
  module.def("list_moves", &list_moves<State>);
  module.def("worlds", &worlds<E>);
}

PYBIND11_MODULE(_hooks, module) {
  bind<climbing::Engine>(module);
  bind<shengji::Engine>(module);
  bind<guandan::Engine>(module);
}

}  // namespace shangyou::hooks
