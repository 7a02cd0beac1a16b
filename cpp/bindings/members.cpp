#include "members.hpp"

#include <cstdlib>
#include <forward_list>
#include <string>

namespace shangyou::bindings {
namespace {

PyObject* call_getter(PyObject* self, void* getter) {
  return translating_errors([&] { return reinterpret_cast<Getter>(getter)(self); });
}

// Such as "deal(self, /, seed, index=0)". CPython's "$self" would be dropped twice: for the
// function's record, which pybind11 binds it to, and then for the instance.
std::string signature_of(const py::detail::function_record& function) {
  py::list parameters;
  if (function.is_method) parameters.append("self, /");
  for (std::size_t index = function.is_method; index < function.args.size(); ++index) {
    if (index == function.nargs_pos) parameters.append("*");
    const py::detail::argument_record& argument = function.args[index];
    parameters.append(argument.value ? py::str("{}={!r}").format(argument.name, argument.value)
                                     : py::str(argument.name));
  }
  if (function.has_args) parameters.append("*moves");  // nothing else is taken in any number
  return py::str("{}({})").format(function.name, py::str(", ").attr("join")(parameters));
}

void add_signature(py::handle member) {
  const py::handle callable = py::detail::get_function(member);
  if (!PyCFunction_Check(callable.ptr()) || !PyCFunction_GET_SELF(callable.ptr())) return;
  const auto* function =
      py::detail::function_record_ptr_from_PyObject(PyCFunction_GET_SELF(callable.ptr()));
  if (!function) return;
  // Only private functions have overloads, or arguments without names.
  const bool named = !function->args.empty() || function->nargs_pos == function->is_method;
  if (function->next || !named) return;
  const std::string doc =
      signature_of(*function) + "\n--\n\n" + (function->doc ? function->doc : "");
  std::free(const_cast<char*>(function->def->ml_doc));
  function->def->ml_doc = PYBIND11_COMPAT_STRDUP(doc.c_str());
}

}  // namespace

void add_descriptor(PyTypeObject* type, const char* name, const char* doc, Getter get) {
  static auto& definitions = *new std::forward_list<PyGetSetDef>;  // they outlive static objects
  definitions.push_front({name, call_getter, nullptr, doc, reinterpret_cast<void*>(get)});
  PyObject* descriptor = PyDescr_NewGetSet(type, &definitions.front());
  if (!descriptor) throw py::error_already_set();
  py::setattr(reinterpret_cast<PyObject*>(type), name,
              py::reinterpret_steal<py::object>(descriptor));
}

void add_signatures(const py::module_& module) {
  for (const py::handle value : module.attr("__dict__").attr("values")()) {
    add_signature(value);
    if (PyType_Check(value.ptr()))
      for (const py::handle member : value.attr("__dict__").attr("values")()) add_signature(member);
  }
}

}  // namespace shangyou::bindings
