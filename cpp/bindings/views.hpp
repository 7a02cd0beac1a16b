#pragma once

#include "convert.hpp"

namespace shangyou::bindings {

// Both add methods to the games and states, so they come after those.
void bind_views(py::module_& module);
void bind_deals(py::module_& module);

// Adds to a class that another file has bound.
template <class T>
py::class_<T> bound_class() {
  return py::reinterpret_borrow<py::class_<T>>(py::type::of<T>());
}

}  // namespace shangyou::bindings
