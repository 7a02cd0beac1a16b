#include <mutex>
#include <thread>

#include "climbing.hpp"
#include "gil.hpp"
#include "guandan.hpp"
#include "shangyou/climbing/strategy.hpp"
#include "shangyou/guandan/strategy.hpp"
#include "shangyou/search/solver.hpp"
#include "shangyou/shengji/strategy.hpp"
#include "shengji.hpp"
#include "strategy.hpp"

namespace shangyou::bindings {
namespace {

constexpr std::size_t kMegabyte = 1 << 20;

std::size_t as_memory(py::handle memory_mb) {
  constexpr std::int64_t kMostMegabytes = 1 << 20;
  return static_cast<std::size_t>(as_bounded(memory_mb, "memory_mb", 1, kMostMegabytes)) *
         kMegabyte;
}

// A solver that Python threads can share: one call at a time, each without the GIL.
template <class B>
class SharedSolver {
 public:
  using State = typename B::State;
  using Goal = typename B::Prover::Goal;

  SharedSolver(const typename B::Rules& rules, py::handle memory_mb, py::handle threads)
      : rules_(rules), solver_(rules, as_memory(memory_mb), as_threads(threads)) {}

  // (low, high, score, nodes), where `line` needs the score.
  py::tuple solve(const State& state, const Goal& goal, const Limits& limits, py::handle watch) {
    Budget budget(limits);
    Bounds score;
    use(state, budget, watch,
        [&](Search& search, const Poll& poll) { score = search.score(goal, state, budget, poll); });
    const Bounds value = goal.value(score);
    return py::make_tuple(value.low, value.high, score.low, budget.nodes());
  }

  // Fills `values`, which spares a copy of what may be a million moves.
  void move_values(const State& state, const Goal& goal, const Limits& limits, py::handle watch,
                   const py::dict& values) {
    refuse_long_list(state.count_moves());
    Budget budget(limits);
    std::vector<std::pair<typename State::Move, Bounds>> scores;
    use(state, budget, watch, [&](Search& search, const Poll& poll) {
      scores = search.move_scores(goal, state, budget, poll);
    });
    const Poll poll = poll_with_gil([watch] { call_python(watch); });
    for (const auto& [move, score] : scores) {
      poll();
      const py::object value =
          py::cast(score.exact() ? std::optional(goal.value(score).low) : std::nullopt);
      if (PyDict_SetItem(values.ptr(), B::wrap_move(state, move).ptr(), value.ptr()))
        throw py::error_already_set();
    }
  }

  py::list line(const State& state, const Goal& goal, int score, std::uint64_t effort,
                std::size_t longest, const Limits& limits, py::handle watch) {
    Budget budget(limits);
    std::vector<typename State::Move> moves;
    use(state, budget, watch, [&](Search& search, const Poll& poll) {
      moves = search.line(goal, state, score, longest, budget, poll, effort);
    });
    py::list line;
    for (const auto& move : moves) line.append(B::wrap_move(state, move));
    return line;
  }

  // For the side of the seat, or `against` it.
  py::tuple strategy(const State& state, const Goal& goal, int score, std::uint64_t effort,
                     int seat, bool against, std::size_t most_bytes, const Limits& limits,
                     py::handle watch) {
    Budget budget(limits);
    const Promise<Goal> promise{goal, goal.raises(state, seat) != against,
                                goal.value({score, score}).low};
    StrategyTree tree;
    use(state, budget, watch, [&](Search& search, const Poll& poll) {
      tree = StrategyBuilder<typename B::Prover>(search, promise, score, effort, budget, poll)
                 .build(state, most_bytes);
    });
    return wrap_tree(tree);
  }

 private:
  using Search = Solver<typename B::Prover>;

  template <class Work>
  void use(const State& state, const Budget& budget, py::handle watch, Work work) {
    if (state.rules != rules_)
      throw Error("other_game", "this solver is for {expected}, not {given}", game_text<B>(rules_),
                  game_text<B>(state.rules));
    without_gil(
        [&](const Poll& poll) {
          std::unique_lock lock(mutex_, std::defer_lock);
          for (; !lock.try_lock() && !budget.out_of_time(); poll())
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
          if (lock) return work(solver_, poll);
          // The time went in waiting, and any solver can say what needs no search.
          Search spare(rules_, kMegabyte, 1);
          work(spare, poll);
        },
        [watch] { call_python(watch); });
  }

  typename B::Rules rules_;
  Search solver_;
  std::mutex mutex_;
};

template <class B>
void bind_solver(py::module_& module, const std::string& prefix) {
  using Shared = SharedSolver<B>;
  using Goal = typename Shared::Goal;
  py::class_<Goal>(module, (prefix + "Goal").c_str(), not_instantiable());
  py::class_<Shared>(module, (prefix + "Solver").c_str(), not_instantiable())
      .def("solve", &Shared::solve)
      .def("move_values", &Shared::move_values)
      .def("line", &Shared::line)
      .def("strategy", &Shared::strategy);
  module.def("goal", &B::goal);
  module.def("objective", [](const Game<B>& game, py::handle given) {
    return B::objective(game.rules, given).second;
  });
  // Is a higher value, solved for the seat to move, better for that seat?
  module.def("mover_wants_more", [](const typename B::State& state, py::handle objective) {
    const Goal goal = std::get<0>(B::goal(state, py::none(), objective));
    return goal.raises(state) == value_rises_with_score(goal);
  });
  module.def("solver", [](const Game<B>& game, py::handle memory_mb, py::handle threads) {
    return std::make_unique<Shared>(game.rules, memory_mb, threads);
  });
}

// Its __new__ makes the value, so that no Limits is ever without one.
void bind_limits(py::module_& module) {
  py::class_<Limits> type(module, "Limits", py::is_final());
  type.def_static("__new__", [](py::handle, py::handle time_limit, py::handle node_limit) {
    return as_limits(time_limit, node_limit);
  });
  type.attr("__init__") = py::module_::import("builtins").attr("object").attr("__init__");
}

}  // namespace

void bind_solving(py::module_& module) {
  bind_limits(module);
  bind_solver<Climbing>(module, "Climbing");
  bind_solver<Shengji>(module, "Shengji");
  bind_solver<Guandan>(module, "Guandan");
}

}  // namespace shangyou::bindings
