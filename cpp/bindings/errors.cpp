#include "errors.hpp"

namespace shangyou::bindings {
namespace {

py::handle error_classes;  // their module, which is never freed

py::object as_python(const FactValue& value) {
  return std::visit(
      [](const auto& held) -> py::object {
        if constexpr (std::same_as<decltype(held), const std::vector<FactValue>&>)
          return py::list(as_tuple(held, as_python));
        else
          return py::cast(held);
      },
      value.held);
}

const char* class_name(const Error& error) {
  if (dynamic_cast<const RulesError*>(&error)) return "RulesError";
  if (dynamic_cast<const NotationError*>(&error)) return "NotationError";
  if (dynamic_cast<const PositionError*>(&error)) return "PositionError";
  return dynamic_cast<const IllegalMoveError*>(&error) ? "IllegalMoveError" : "Error";
}

// Without __init__, since running Python code may give up the GIL.
py::object as_exception(const Error& error) {
  const py::object type = error_classes.attr(class_name(error));
  const py::object exception = type.attr("__new__")(type, error.what());
  py::dict facts;
  for (const auto& [name, value] : error.reason().facts) facts[py::str(name)] = as_python(value);
  exception.attr("code") = error.reason().code;
  exception.attr("facts") = facts;
  return exception;
}

}  // namespace

void translate_errors() {
  error_classes = py::module_::import("shangyou._errors").release();
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Error& error) {
      const py::object exception = as_exception(error);
      py::set_error(py::type::handle_of(exception), exception);
    }
  });
}

void raise_from(const py::error_already_set& cause, const Error& error) {
  if (cause.trace()) PyException_SetTraceback(cause.value().ptr(), cause.trace().ptr());
  const py::object exception = as_exception(error);
  exception.attr("__cause__") = cause.value();
  py::set_error(py::type::handle_of(exception), exception);
}

}  // namespace shangyou::bindings
