#include "climbing.hpp"
#include "guandan.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

py::object make_game(py::handle name, const py::dict& options) {
  const std::string_view game = as_text(name, "a game's name");
  if (shengji::is_shengji_game(game))
    return py::cast(Game<Shengji>{shengji::make_rules(game, as_options(options))});
  if (find_game(game) == guandan::kName)
    return py::cast(Game<Guandan>{guandan::make_rules(as_options(options))});
  return py::cast(Game<Climbing>{climbing::make_rules(game, as_options(options))});
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  // pybind11 gives up the GIL on its first use of NumPy, which aborts a daemon thread at exit.
  py::dtype::of<std::int32_t>();
  translate_errors();
  bind_cancellation(module);
  // A class is bound before the methods that give it, so that help() knows its name.
  bind_climbing(module);
  bind_shengji(module);
  bind_guandan(module);
  bind_fastcall();
  bind_views(module);
  bind_view_history();
  bind_view_makers();
  bind_climbing_opening(module);
  bind_shengji_opening(module);
  bind_guandan_opening(module);
  bind_description(module);
  bind_deals(module);
  bind_events(module);
  bind_shengji_rounds(module);
  bind_match(module);
  bind_solving(module);
  bind_strategies(module);
  bind_policies(module);
  bind_advice(module);
  bind_env(module);
  bind_move_arrays(module);
  bind_runs(module);
  module.def("game", &make_game);
  module.def("game_names", &game_names);
  module.def("settle_jokers", &settle_jokers);
}

}  // namespace shangyou::bindings
