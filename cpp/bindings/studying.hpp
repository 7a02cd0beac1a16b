#pragma once

#include "convert.hpp"

namespace shangyou::bindings {

// What the experiments need: patterns, the fewest plays, sides and endgames.
void bind_studying(py::module_& module);

}  // namespace shangyou::bindings
