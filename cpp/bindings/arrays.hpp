#pragma once

#include <pybind11/numpy.h>

#include <memory>

#include "convert.hpp"

namespace shangyou::bindings {

// An array that takes over the memory of `values`.
template <class Item, class Stored>
py::array_t<Item> as_array(std::vector<Stored>&& values, std::size_t rows = 0) {
  std::vector<std::size_t> shape{values.size()};
  if (rows) shape = {rows, values.size() / rows};
  auto owned = std::make_unique<std::vector<Stored>>(std::move(values));
  const py::capsule owner(owned.get(),
                          [](void* held) { delete static_cast<std::vector<Stored>*>(held); });
  return py::array_t<Item>(shape, reinterpret_cast<const Item*>(owned.release()->data()), owner);
}

}  // namespace shangyou::bindings
