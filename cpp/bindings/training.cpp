#include "climbing.hpp"
#include "gil.hpp"
#include "runs.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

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

}  // namespace

void bind_training(py::module_& module) {
  py::class_<Trainer>(module, "Trainer", py::is_final(), not_instantiable())
      .def("learn_until", &learn_until)
      .def("deals_done", &Trainer::deals_done)
      .def("weights", [](const Trainer& trainer) { return py::bytes(trainer.weights()); })
      .def("save", [](const Trainer& trainer) { return py::bytes(trainer.save()); })
      .def("restore", &Trainer::restore);
  module.def("trainer", &start_training<Climbing>);
  module.def("trainer", &start_training<Shengji>);
}

}  // namespace shangyou::bindings
