#include "climbing.hpp"
#include "gil.hpp"
#include "guandan.hpp"
#include "opening.hpp"
#include "policies.hpp"
#include "shangyou/climbing/bots/opening.hpp"
#include "shangyou/guandan/bots/opening.hpp"
#include "shangyou/infer/move_scores.hpp"
#include "shangyou/shengji/bots/opening.hpp"
#include "shengji.hpp"
#include "strategy.hpp"

namespace shangyou::bindings {
namespace {

// What differs between the kinds of view.

py::object wrap_own(const climbing::OpeningView&, const climbing::OpeningMove& move) {
  return wrap_opening_move(move);
}
py::object wrap_own(const climbing::View&, const climbing::Move& move) {
  return Climbing::wrap_move(move);
}
py::object wrap_own(const shengji::View& view, shengji::Cards move) {
  return Shengji::wrap_move(view, move);
}
py::object wrap_own(const shengji::OpeningView& view, shengji::Cards move) {
  return Shengji::wrap_move(view.order(), move);
}
py::object wrap_own(const auto&, const guandan::Move& move) { return Guandan::wrap_move(move); }

auto read_own(const climbing::View& view, py::handle move) {
  return Climbing::read_move(Climbing::stand_in(view), move);
}
auto read_own(const shengji::View& view, py::handle move) {
  return Shengji::read_move(Shengji::stand_in(view), move);
}
auto read_own(const guandan::View& view, py::handle move) {
  return Guandan::read_move(view.own_part(), move);
}
auto read_own(const auto& opening, py::handle move) { return read_opening_move(opening, move); }

template <class View>
const auto& rules_in(const View& view) {
  if constexpr (requires { view.rules(); })
    return view.rules();
  else
    return view.rules;
}

// An objective and its name. Once a seat is out, the win has gone. Playouts can weigh a payoff that
// the solver cannot.
auto objective_for(const climbing::View& view, py::handle given) {
  const climbing::Rules& rules = view.rules;
  const char* usual = !view.finished ? "win" : rules.has_teams() ? "payoff" : "place";
  const std::string name(given.is_none() ? usual : as_text(given, "objective"));
  if (name == "payoff" && (rules.has_teams() || rules.payoff == climbing::Payoff::kCardsLeft))
    return std::pair(climbing::Objective::kPayoff, name);
  return Climbing::objective(rules, py::str(name));
}

auto objective_for(const guandan::View& view, py::handle given) {
  return Guandan::objective(view.rules,
                            given.is_none() && view.finished ? py::str("payoff") : given);
}

// In an auction or a tribute.
struct ForPayoff {};

auto objective_for(const auto& /* the opening view */, py::handle given) {
  const std::string name(given.is_none() ? "payoff" : as_text(given, "objective"));
  if (name != "payoff")
    throw Error(not_a_choice("objective", name, {"payoff"}, " before the first lead"));
  return std::pair(ForPayoff{}, name);
}

auto advise(const auto& view, ForPayoff, const AdviceRequest& request, const Poll& poll) {
  return advise(view, request, poll);
}

auto shengji_objective(py::handle given, const char* usual) {
  const std::string name(given.is_none() ? usual : as_text(given, "objective"));
  if (name != "points" && name != "win")
    throw Error(not_a_choice("objective", name, {"points", "win"}, " in Sheng Ji"));
  return std::pair(name == "win" ? shengji::Objective::kWin : shengji::Objective::kPoints, name);
}

auto objective_for(const shengji::View&, py::handle given) {
  return shengji_objective(given, "points");
}

auto objective_for(const shengji::OpeningView& view, py::handle given) {
  const auto objective = shengji_objective(given, "win");
  if (objective.first == shengji::Objective::kPoints && !view.dealer)
    throw Error("no_dealer",
                "the objective points needs a dealer, since nobody attacks until there is one");
  return objective;
}

template <class View>
void require_turn(const View& view, const char* deed) {
  if constexpr (requires { known_turn(view); }) {
    if (!view.to_move()) throw Error(why_not_to_move(view).after("there is no move to {}: ", deed));
  } else if (view.is_over()) {
    throw Error("game_over", "the game is over, so there is no move to {}", deed);
  } else if (!view.to_move()) {
    throw Error("not_your_turn", "it is the turn of seat {turn}, so seat {seat} has no move to {}",
                view.turn(), view.seat, deed);
  }
}

AdviceRequest as_request(py::handle samples, py::handle seed, const Limits& limits,
                         py::handle threads) {
  AdviceRequest request{{}, as_seed(seed), limits, as_threads(threads)};
  if (!samples.is_none()) request.samples = as_bounded(samples, "samples", 1, kMostSamples);
  return request;
}

// (move, estimate, error, verdict, ground) for each row. A ground is None or (condition, chance,
// favours_first, only_loss, layout).
template <class View, class State>
py::tuple rows_of(const View& view, const Advice<typename View::Move, State>& advice) {
  return as_tuple(advice.rows, [&](const auto& row) {
    py::object ground = py::none();
    if (const auto& found = row.ground)
      ground =
          py::make_tuple(wrap_condition(found->condition), found->chance, found->favours_first,
                         found->only_loss, py::cast(found->layout, py::return_value_policy::copy));
    return py::make_tuple(wrap_own(view, row.move), row.estimate, row.error,
                          kVerdictNames[static_cast<int>(row.verdict)], ground);
  });
}

// (rows, objective, method, worlds, exhaustive, shortlist, lower_is_better)
template <class B, class View>
py::tuple give_advice(const View& view, py::handle samples, py::handle seed, py::handle objective,
                      const Limits& limits, py::handle threads, bool belief, py::handle expert) {
  require_turn(view, "advise");
  const auto networks = as_policy<B>(expert, rules_in(view)).networks;
  AdviceRequest request = as_request(samples, seed, limits, threads);
  request.belief = belief;
  request.networks = networks.get();
  const auto asked = objective_for(view, objective);
  Advice<typename View::Move, typename B::State> advice;
  without_gil([&](const Poll& poll) { advice = advise(view, asked.first, request, poll); });
  return py::make_tuple(rows_of(view, advice), asked.second, advice.solved ? "solver" : "playouts",
                        advice.worlds, advice.exhaustive, advice.shortlist, advice.lower_is_better);
}

// (judged, chance, advised, is_payoff), where an estimate is (worth, error, cost); None if the time
// ran out.
template <class View>
py::object assess_move(const View& view, py::handle move, py::handle seed, const Limits& limits,
                       py::handle threads) {
  require_turn(view, "assess");
  const AdviceRequest request = as_request(py::none(), seed, limits, threads);
  const auto made = read_own(view, move);
  std::optional<Assessment<typename View::Move>> found;
  without_gil([&](const Poll& poll) { found = assess(view, made, request, poll); });
  if (!found) return py::none();
  const auto wrap = [](const auto& it) -> py::object {
    return py::make_tuple(it.worth, it.error, it.cost);
  };
  return py::make_tuple(wrap(found->judged), found->chance ? wrap(*found->chance) : py::none(),
                        found->advised ? wrap_own(view, *found->advised) : py::none(),
                        found->is_payoff);
}

template <class B>
py::object policy_move(const typename B::View& view, py::handle name, py::handle seed,
                       const Limits& limits) {
  auto policy = as_policy<B>(name, view.rules);
  require_turn(view, "choose");
  policy.search.seconds = limits.seconds;
  Random random(as_seed(seed));
  typename B::State::Move move;
  without_gil([&](const Poll& poll) {
    move = choose_move<typename B::Engine>(policy, view, random, {"deal", 0, poll});
  });
  return wrap_own(view, move);
}

template <class B, class View>
py::object policy_opening(const View& view, py::handle name, py::handle seed, const Limits&) {
  const auto policy = as_policy<B>(name, view.rules());
  require_turn(view, "choose");
  Random random(as_seed(seed));
  typename View::Move move;
  without_gil(
      [&](const Poll& poll) { move = opening_move(policy, view, random, {"deal", 0, poll}); });
  return wrap_own(view, move);
}

// (move, chance) for each move.
template <class B>
py::tuple score_moves(const typename B::View& view, py::handle name) {
  const auto policy = as_scorer<B>(name, view.rules, "policy");
  require_turn(view, "score");
  return as_tuple(move_scores<B>(view, policy.networks.get()), [&](const auto& scored) {
    return py::make_tuple(wrap_own(view, scored.first), scored.second);
  });
}

template <class B, class View>
void bind_advising(py::module_& module) {
  module.def("advise", &give_advice<B, View>);
  module.def("assess", &assess_move<View>);
}

}  // namespace

void bind_advice(py::module_& module) {
  bind_advising<Climbing, climbing::View>(module);
  bind_advising<Shengji, shengji::View>(module);
  bind_advising<Climbing, climbing::OpeningView>(module);
  bind_advising<Shengji, shengji::OpeningView>(module);
  bind_advising<Guandan, guandan::View>(module);
  bind_advising<Guandan, guandan::OpeningView>(module);
  module.attr("COSTLY") = py::make_tuple(kCostlyChance, kCostlyPlaces, kCostlyStakes);
  module.def("move_scores", &score_moves<Climbing>);
  module.def("move_scores", &score_moves<Shengji>);
  module.def("move_scores", &score_moves<Guandan>);
  module.def("policy_move", &policy_move<Guandan>);
  module.def("policy_move", &policy_opening<Guandan, guandan::OpeningView>);
  module.def("policy_move", &policy_move<Climbing>);
  module.def("policy_move", &policy_move<Shengji>);
  module.def("policy_move", &policy_opening<Climbing, climbing::OpeningView>);
  module.def("policy_move", &policy_opening<Shengji, shengji::OpeningView>);
}

}  // namespace shangyou::bindings
