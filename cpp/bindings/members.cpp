#include "members.hpp"

#include <algorithm>
#include <cstdlib>
#include <forward_list>
#include <span>
#include <string>

#include "shangyou/core/cards.hpp"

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

// pybind11's record of a function that has one signature, or null.
const py::detail::function_record* record_of(py::handle member) {
  const py::handle callable = py::detail::get_function(member);
  if (!PyCFunction_Check(callable.ptr()) || !PyCFunction_GET_SELF(callable.ptr())) return nullptr;
  const auto* function =
      py::detail::function_record_ptr_from_PyObject(PyCFunction_GET_SELF(callable.ptr()));
  if (!function) return nullptr;
  // Only private functions have overloads, or arguments without names.
  const bool named = !function->args.empty() || function->nargs_pos == function->is_method;
  return function->next || !named ? nullptr : function;
}

void add_signature(py::handle member) {
  const auto* function = record_of(member);
  if (!function) return;
  const std::string doc =
      signature_of(*function) + "\n--\n\n" + (function->doc ? function->doc : "");
  std::free(const_cast<char*>(function->def->ml_doc));
  function->def->ml_doc = PYBIND11_COMPAT_STRDUP(doc.c_str());
}

// Throws a TypeError of one line if a call of the method does not fit its signature.
void check_call(py::handle method, const py::tuple& positional, const py::dict& keywords) {
  const auto& function = *record_of(method);
  Names known;
  for (const auto& argument : std::span(function.args).subspan(1))
    known.emplace_back(argument.name);
  const std::string takes = concat("; it takes ", join(known));
  for (const auto& [keyword, value] : keywords) {
    const std::string_view name = as_text(keyword, "a keyword");
    if (std::ranges::count(known, name)) continue;
    const py::list near =
        py::module_::import("difflib").attr("get_close_matches")(keyword.attr("lower")(), known, 1);
    throw py::type_error(concat(
        function.name, "() has no argument ", quote(name),
        near.empty() ? "" : concat(" (did you mean ", near[0].cast<std::string>(), "?)"), takes));
  }
  try {
    py::module_::import("inspect").attr("signature")(method).attr("bind")(*positional, **keywords);
  } catch (const py::error_already_set& error) {
    if (!error.matches(PyExc_TypeError)) throw;
    throw py::type_error(concat(function.name, "(): ", std::string(py::str(error.value())), takes));
  }
}

// pybind11 answers a call that does not fit with every signature and every argument's repr.
PyObject* call_explaining(PyObject* method, PyObject* const* values, Py_ssize_t count,
                          PyObject* names) {
  PyObject* result = PyObject_Vectorcall(method, values, count, names);
  if (result || !PyErr_ExceptionMatches(PyExc_TypeError)) return result;
  py::error_already_set error;
  return translating_errors([&]() -> py::object {
    py::dict keywords;
    for (Py_ssize_t index = 0; names && index < PyTuple_GET_SIZE(names); ++index)
      keywords[py::handle(PyTuple_GET_ITEM(names, index))] = py::handle(values[count + index]);
    check_call(method, as_tuple(std::span(values, count), [](py::handle value) { return value; }),
               keywords);
    throw error;
  });
}

// Has the calls of a method with named arguments go through `call_explaining`.
void explain_bad_calls(py::handle type, py::handle member) {
  const auto* function = record_of(member);
  if (!function || !function->is_method || function->args.size() < 2 || function->name[0] == '_')
    return;
  static auto& definitions = *new std::forward_list<PyMethodDef>;  // they outlive static objects
  definitions.push_front(
      {function->name, reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(call_explaining)),
       METH_FASTCALL | METH_KEYWORDS, function->def->ml_doc});
  const auto owned = [](PyObject* made) {
    if (!made) throw py::error_already_set();
    return py::reinterpret_steal<py::object>(made);
  };
  const py::object wrapper = owned(PyCFunction_NewEx(
      &definitions.front(), py::detail::get_function(member).ptr(), type.attr("__module__").ptr()));
  py::setattr(type, function->name, owned(PyInstanceMethod_New(wrapper.ptr())));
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
    if (!PyType_Check(value.ptr())) continue;
    for (const py::handle member : py::list(value.attr("__dict__").attr("values")())) {
      add_signature(member);
      explain_bad_calls(value, member);
    }
  }
}

}  // namespace shangyou::bindings
