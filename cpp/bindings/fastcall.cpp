#include "climbing.hpp"

// Rebinds the three calls of a loop over climbing states without pybind11's dispatcher, which
// costs more than the work that they do.

namespace shangyou::bindings {
namespace {

using climbing::Move;
using climbing::State;

// pybind11's record of a class, which each of its own casts would look up by name.
template <class T>
const py::detail::type_info* record() {
  static const py::detail::type_info* const found = py::detail::get_type_info(typeid(T));
  return found;
}

// `object` must be of the class. Python checks that of `self`, and no instance lacks a value.
template <class T>
const T& value_of(PyObject* object) {
  auto* instance = reinterpret_cast<py::detail::instance*>(object);
  return *instance->get_value_and_holder(record<T>()).template value_ptr<T>();
}

template <class Call>
PyObject* translating_errors(Call call) {
  try {
    return call().release().ptr();
  } catch (const std::exception&) {
    py::detail::try_translate_exceptions();
    return nullptr;
  }
}

PyObject* is_over(PyObject* self, void*) {
  return PyBool_FromLong(value_of<State>(self).is_over());
}

PyObject* legal_moves(PyObject* self, PyObject*) {
  return translating_errors([&] { return list_moves<Climbing>(value_of<State>(self)); });
}

PyObject* after(PyObject* self, PyObject* const* moves, Py_ssize_t count) {
  return translating_errors([&] {
    State state = value_of<State>(self);
    for (PyObject* move : std::span(moves, count)) {
      const climbing::Hand cards = Py_TYPE(move) == record<Move>()->type
                                       ? value_of<Move>(move).cards
                                       : Climbing::as_move_cards(move);
      state.play(read_move(state, state.hands[state.turn()], cards));
    }
    return py::cast(std::move(state));
  });
}

}  // namespace

void bind_fastcalls() {
  static PyGetSetDef property = {"is_over", is_over, nullptr, nullptr, nullptr};
  static PyMethodDef methods[] = {
      {"legal_moves", legal_moves, METH_NOARGS,
       "legal_moves($self, /)\n--\n\nEvery legal move, in a fixed order."},
      {"after", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(after)), METH_FASTCALL,
       "after($self, /, *moves)\n--\n\nThe state after these moves."}};

  PyTypeObject* type = record<State>()->type;
  const auto replace = [&](const char* name, PyObject* descriptor) {
    if (!descriptor) throw py::error_already_set();
    py::setattr(reinterpret_cast<PyObject*>(type), name,
                py::reinterpret_steal<py::object>(descriptor));
  };
  replace(property.name, PyDescr_NewGetSet(type, &property));
  for (PyMethodDef& method : methods) replace(method.ml_name, PyDescr_NewMethod(type, &method));
}

}  // namespace shangyou::bindings
