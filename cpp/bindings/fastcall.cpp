// The members of a state that a Python loop uses at every move, bound again through Python's own C
// API, since pybind11's dispatcher costs more than their work. Nothing but speed depends on this
// file, and bench/test_python_loop_speed.py measures it.

#include <array>
#include <span>
#include <utility>

#include "climbing.hpp"
#include "guandan.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

// The result of call(state), for the C API. Python has checked the class of `self`.
template <class B, class Call>
PyObject* with_state(py::handle self, Call call) {
  try {
    return call(*value_if<typename B::State>(self)).release().ptr();
  } catch (const std::exception&) {
    // pybind11 turns an exception into Python's when it leaves one of its own functions.
    const py::cpp_function rethrow(
        [thrown = std::current_exception()] { std::rethrow_exception(thrown); });
    return PyObject_CallNoArgs(rethrow.ptr());
  }
}

// Can nothing reach an object but the one reference that the caller holds?
bool is_unshared(PyObject* object) {
  const char* weak_list = reinterpret_cast<char*>(object) + Py_TYPE(object)->tp_weaklistoffset;
  return Py_REFCNT(object) == 1 && !*reinterpret_cast<PyObject* const*>(weak_list);
}

// An object for a new state. A loop has usually dropped the state before last, and filling that one
// again, as zip() does with its tuples, costs far less than making an object and freeing another.
template <class State>
py::object recycled(const State& state) {
  static std::array<PyObject*, 2> latest{};  // guarded by the GIL
  const auto older = py::reinterpret_steal<py::object>(
      std::exchange(latest[0], std::exchange(latest[1], nullptr)));
  const bool reusable = older && is_unshared(older.ptr());
  if (reusable) *const_cast<State*>(value_if<State>(older)) = state;
  py::object result = reusable ? older : py::cast(state, py::return_value_policy::copy);
  Py_XDECREF(std::exchange(latest[1], result.inc_ref().ptr()));
  return result;
}

template <class B>
PyObject* get_is_over(PyObject* self, void*) {
  return with_state<B>(self, [](const auto& state) { return py::bool_(state.is_over()); });
}

template <class B>
PyObject* call_legal_moves(PyObject* self, PyObject*) {
  return with_state<B>(self, [](const auto& state) { return list_moves<B>(state); });
}

template <class B>
PyObject* call_after(PyObject* self, PyObject* const* moves, Py_ssize_t count) {
  return with_state<B>(self, [&](auto state) {
    if (count == 1) {
      B::play(state, moves[0]);
    } else {
      const auto given = as_tuple(std::span(moves, count), [](py::handle move) { return move; });
      for (const py::handle move : settle_jokers(given)) B::play(state, move);
    }
    return recycled(state);
  });
}

template <class B>
void rebind_state() {
  static PyGetSetDef is_over = {"is_over", get_is_over<B>, nullptr, "Whether the deal has ended.",
                                nullptr};
  static PyMethodDef legal_moves = {
      "legal_moves", call_legal_moves<B>, METH_NOARGS,
      "legal_moves($self, /)\n--\n\nEvery legal move, in a fixed order."};
  static PyMethodDef after = {
      "after", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(call_after<B>)),
      METH_FASTCALL, "after($self, /, *moves)\n--\n\nThe state after these moves."};

  const py::type state = py::type::of<typename B::State>();
  const auto replace = [&](const char* name, PyObject* descriptor) {
    if (!descriptor) throw py::error_already_set();
    state.attr(name) = py::reinterpret_steal<py::object>(descriptor);
  };
  auto* type = reinterpret_cast<PyTypeObject*>(state.ptr());
  replace(is_over.name, PyDescr_NewGetSet(type, &is_over));
  replace(legal_moves.ml_name, PyDescr_NewMethod(type, &legal_moves));
  replace(after.ml_name, PyDescr_NewMethod(type, &after));
}

}  // namespace

void bind_fastcall() {
  rebind_state<Climbing>();
  rebind_state<Shengji>();
  rebind_state<Guandan>();
}

}  // namespace shangyou::bindings
