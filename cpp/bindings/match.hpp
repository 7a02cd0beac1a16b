#pragma once

#include "convert.hpp"

namespace shangyou::bindings {

// What _match.py wraps, and the simulation of matches.
void bind_match(py::module_& module);

}  // namespace shangyou::bindings
