#pragma once

#include "convert.hpp"

namespace shangyou::bindings {

// Encodings and the batch environment.
void bind_tables(py::module_& module);

}  // namespace shangyou::bindings
