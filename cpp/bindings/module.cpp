#include <pybind11/numpy.h>

#include "climbing.hpp"
#include "errors.hpp"
#include "gil.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

py::object make_game(py::handle name, const py::dict& options) {
  const std::string_view game = as_text(name, "a game's name");
  if (shengji::is_shengji_game(game))
    return py::cast(Game<Shengji>{shengji::make_rules(game, as_options(options))});
  return py::cast(Game<Climbing>{climbing::make_rules(game, as_options(options))});
}

// pybind11's own __new__ makes an object with no value, on which any method would read garbage.
void forbid_empty_objects(const py::module_& module) {
  for (const auto& [name, value] : py::dict(module.attr("__dict__"))) {
    if (!PyType_Check(value.ptr())) continue;
    auto* type = reinterpret_cast<PyTypeObject*>(value.ptr());
    if (py::detail::get_type_info(type) && type->tp_new == type->tp_base->tp_new)
      type->tp_new = nullptr;
  }
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  py::options options;
  options.disable_function_signatures();
  // pybind11 gives up the GIL on its first use of NumPy, which aborts a daemon thread at exit.
  py::dtype::of<std::int32_t>();
  translate_errors();
  bind_cancellation(module);
  bind_climbing(module);
  bind_fastcalls();
  bind_shengji(module);
  bind_views(module);
  bind_history(module);
  bind_climbing_opening(module);
  bind_shengji_opening(module);
  bind_description(module);
  bind_deals(module);
  bind_climbing_match(module);
  bind_shengji_match(module);
  bind_move_arrays(module);
  bind_studies(module);
  module.def("game", &make_game);
  module.def("game_names", &game_names);
  module.def("settle_jokers", &settle_jokers);
  bind_solving(module);
  bind_advice(module);
  bind_env(module);
  bind_runs(module);
  bind_training(module);
  forbid_empty_objects(module);
  add_signatures(module);
}

}  // namespace shangyou::bindings
