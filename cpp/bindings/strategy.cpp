// Strategies: checking a tree, and following it.

#include "strategy.hpp"

#include "climbing.hpp"
#include "guandan.hpp"
#include "shangyou/climbing/strategy.hpp"
#include "shangyou/guandan/strategy.hpp"
#include "shangyou/shengji/strategy.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

// Python has checked the types.
StrategyTree as_tree(const py::tuple& given) {
  StrategyTree tree{given[0].cast<int>(), {}};
  for (const py::handle node : given[1]) {
    auto& branches = tree.nodes.emplace_back();
    for (const py::handle item : node) {
      const auto parts = item.cast<py::tuple>();
      auto& branch =
          branches.emplace_back(StrategyTree::Branch{{},
                                                     {},
                                                     parts[2].cast<int>(),
                                                     std::string(as_text(parts[3], "a move")),
                                                     parts[4].cast<int>()});
      for (const py::handle defence : parts[0])
        branch.defences.emplace_back(as_text(defence, "a defence"));
      for (const py::handle condition : parts[1]) {
        const auto fields = condition.cast<py::tuple>();
        const std::string_view name = as_text(fields[0], "a fact");
        const auto kind = std::ranges::find(StateFact::kKindNames, name);
        if (kind == StateFact::kKindNames.end())
          throw Error(not_a_choice("fact", name,
                                   {StateFact::kKindNames.begin(), StateFact::kKindNames.end()}));
        branch.conditions.push_back(
            {{static_cast<StateFact::Kind>(kind - StateFact::kKindNames.begin()),
              fields[1].cast<int>(), std::string(as_text(fields[2], "a subject")),
              fields[3].cast<std::int64_t>()},
             fields[4].cast<bool>()});
      }
    }
  }
  return tree;
}

// None if the memory runs out.
template <class B, class Goal = typename B::Prover::Goal>
std::unique_ptr<Strategy<Goal>> checked(const typename B::State& state, const Goal& goal, int seat,
                                        bool against, int value, const py::tuple& given,
                                        std::size_t most_bytes) {
  StrategyTree tree = as_tree(given);
  std::unique_ptr<Strategy<Goal>> strategy;
  without_gil([&](const Poll& poll) {
    try {
      Budget budget;
      strategy = std::make_unique<Strategy<Goal>>(
          Promise<Goal>{goal, goal.raises(state, seat) != against, value}, state, std::move(tree),
          most_bytes, budget, poll);
    } catch (const LimitReached&) {
    }
  });
  return strategy;
}

template <class B>
void bind_strategy(py::module_& module, const std::string& prefix) {
  using Self = Strategy<typename B::Prover::Goal>;
  py::class_<Self>(module, (prefix + "Strategy").c_str(), not_instantiable())
      .def("is_complete", &Self::is_complete)
      .def("asks_nothing", [](const Self& self) { return self.promise().is_kept(self.start()); })
      .def("decisions", &Self::decisions)
      .def("manner", [](const Self& self, std::size_t node,
                        std::size_t branch) { return self.manner(node, branch); })
      .def("wants_more", [](const Self& self) { return self.promise().wants_more(); })
      .def("seats",
           [](const Self& self) {
             py::list seats;
             for (int seat = 0; seat < self.start().players(); ++seat)
               if (self.promise().goal.raises(self.start(), seat) == self.promise().raises)
                 seats.append(seat);
             return seats;
           })
      .def("moves",
           [](const Self& self) {
             py::dict moves;
             for (const auto& [text, move] : self.moves())
               moves[text.c_str()] = B::wrap_move(self.start(), move);
             return moves;
           })
      .def("move", [](const Self& self, const typename B::State& state) -> py::object {
        const auto move = self.move_in(state);
        return move ? B::wrap_move(state, *move) : py::none();
      });
  module.def("checked_strategy", &checked<B>);
}

}  // namespace

py::tuple wrap_condition(const Condition& condition) {
  const StateFact& fact = condition.fact;
  return py::make_tuple(StateFact::kKindNames[fact.kind], fact.seat, fact.subject, fact.number,
                        condition.is_true);
}

py::tuple wrap_tree(const StrategyTree& tree) {
  return py::make_tuple(tree.root, as_tuple(tree.nodes, [](const auto& branches) {
                          return as_tuple(branches, [](const StrategyTree::Branch& branch) {
                            return py::make_tuple(as_tuple(branch.defences, std::identity()),
                                                  as_tuple(branch.conditions, wrap_condition),
                                                  branch.seat, branch.move, branch.then);
                          });
                        }));
}

void bind_strategies(py::module_& module) {
  bind_strategy<Climbing>(module, "Climbing");
  bind_strategy<Shengji>(module, "Shengji");
  bind_strategy<Guandan>(module, "Guandan");
}

}  // namespace shangyou::bindings
