#pragma once

#include <concepts>

#include "convert.hpp"

// Members of bound classes that go round pybind11: properties, and signatures for help().

namespace shangyou::bindings {

// pybind11's record of a class, which each of its own casts would look up by name.
template <class T>
const py::detail::type_info* class_record() {
  static const py::detail::type_info* const found = py::detail::get_type_info(typeid(T));
  return found;
}

// `object` must be of the class. Python checks that of `self`, and no instance lacks a value.
template <class T>
const T& value_of(PyObject* object) {
  auto* instance = reinterpret_cast<py::detail::instance*>(object);
  return *instance->get_value_and_holder(class_record<T>()).template value_ptr<T>();
}

// The result of a call, for Python's C API.
template <class Call>
PyObject* translating_errors(Call call) {
  try {
    return call().release().ptr();
  } catch (const std::exception&) {
    py::detail::try_translate_exceptions();
    return nullptr;
  }
}

using Getter = py::object (*)(PyObject* self);

// `name` and `doc` must be literals.
void add_descriptor(PyTypeObject* type, const char* name, const char* doc, Getter get);

// A read-only property of T's class, from a lambda without captures. It is quicker to compile and
// to call than one of pybind11's.
template <class T, class Get>
void add_property(const char* name, const char* doc, Get) {
  add_descriptor(class_record<T>()->type, name, doc, [](PyObject* self) -> py::object {
    auto result = Get{}(value_of<T>(self));
    if constexpr (std::derived_from<decltype(result), py::object>)
      return result;
    else
      return py::cast(std::move(result));
  });
}

// Gives each public method the signature that inspect and help() read.
// It comes from the py::arg list, so it cannot differ from what the function takes. A call
// that does not fit it then gets a TypeError of one line.
void add_signatures(const py::module_& module);

}  // namespace shangyou::bindings
