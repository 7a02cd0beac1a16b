#include "climbing.hpp"
#include "gil.hpp"
#include "policies.hpp"
#include "shangyou/climbing/bots/search.hpp"
#include "shangyou/shengji/bots/search.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

// ([(move, estimate, error)], objective, method, worlds, exhaustive, shortlist)
template <class B>
py::tuple give_advice(const typename B::View& view, py::handle samples, py::handle seed,
                      py::handle objective, const Limits& limits, py::handle threads) {
  if (view.is_over()) throw Error("the game is over, so there is no move to advise");
  if (view.turn() != view.seat)
    throw Error(concat("it is the turn of seat ", view.turn(), ", so seat ", view.seat,
                       " has no move to advise"));
  AdviceRequest request{{}, as_seed(seed), limits, as_threads(threads)};
  if (!samples.is_none()) request.samples = as_bounded(samples, "samples", 1, kMostSamples);

  Random random(0);
  const py::str usual(B::advised_objective(view));
  const auto asked = B::goal(typename B::Sampler(view).draw(random, poll_with_gil()), py::none(),
                             objective.is_none() ? py::handle(usual) : objective);
  Advice<typename B::State::Move> advice;
  without_gil([&](const Poll& poll) {
    if constexpr (std::same_as<B, Climbing>)
      advice = advise(view, std::get<0>(asked).objective, request, poll);
    else
      advice = advise(view, request, poll);
  });
  const py::tuple rows = as_tuple(advice.rows, [&](const auto& row) {
    return py::make_tuple(B::wrap_move(view, row.move), row.estimate, row.error);
  });
  return py::make_tuple(rows, std::get<2>(asked), advice.solved ? "solver" : "playouts",
                        advice.worlds, advice.exhaustive, advice.shortlist);
}

// The move that a policy makes for the seat to move.
template <class B>
py::object policy_move(const typename B::State& state, py::handle name, py::handle seed) {
  const auto policy = as_policy<B>(name, state.rules);
  if (state.is_over()) throw Error("the game is over, so there is nothing to choose");
  Random random(as_seed(seed));
  typename B::State::Move move;
  without_gil(
      [&](const Poll& poll) { move = choose_move<B>(policy, state, random, {"deal", 0, poll}); });
  return B::wrap_move(state, move);
}

}  // namespace

void bind_advice(py::module_& module) {
  module.def("is_random", [](py::handle name) { return names_random(as_text(name, "a policy")); });
  module.def("advise", &give_advice<Climbing>);
  module.def("advise", &give_advice<Shengji>);
  module.def("policy_move", &policy_move<Climbing>);
  module.def("policy_move", &policy_move<Shengji>);
}

}  // namespace shangyou::bindings
