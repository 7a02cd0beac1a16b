#pragma once

#include "convert.hpp"

namespace shangyou::bindings {

void bind_advice(py::module_& module);

}  // namespace shangyou::bindings
