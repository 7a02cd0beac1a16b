#include "climbing.hpp"

// Rebinds the two calls of a loop over climbing states without pybind11's dispatcher, which
// costs more than the work that they do.

namespace shangyou::bindings {
namespace {

using climbing::Move;
using climbing::State;

PyObject* legal_moves(PyObject* self, PyObject*) {
  return translating_errors([&] { return list_moves<Climbing>(value_of<State>(self)); });
}

PyObject* after(PyObject* self, PyObject* const* moves, Py_ssize_t count) {
  return translating_errors([&] {
    State state = value_of<State>(self);
    std::span given(moves, count);
    py::object settled;
    if (count > 1) {
      settled = settle_jokers(as_tuple(given, [](py::handle move) { return move; }));
      given = {PySequence_Fast_ITEMS(settled.ptr()), given.size()};
    }
    for (PyObject* move : given) {
      const climbing::Hand hand = state.hands[state.turn()];
      const climbing::Hand cards = Py_TYPE(move) == class_record<Move>()->type
                                       ? value_of<Move>(move).cards
                                       : Climbing::as_move_cards(move, state, hand);
      state.play(read_move(state, hand, cards));
    }
    return py::cast(std::move(state));
  });
}

}  // namespace

void bind_fastcalls() {
  static PyMethodDef methods[] = {
      {"legal_moves", legal_moves, METH_NOARGS,
       "legal_moves($self, /)\n--\n\nEvery legal move, in a fixed order."},
      {"after", reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(after)), METH_FASTCALL,
       "after($self, /, *moves)\n--\n\nThe state after these moves."}};

  PyTypeObject* type = class_record<State>()->type;
  for (PyMethodDef& method : methods) {
    PyObject* descriptor = PyDescr_NewMethod(type, &method);
    if (!descriptor) throw py::error_already_set();
    py::setattr(reinterpret_cast<PyObject*>(type), method.ml_name,
                py::reinterpret_steal<py::object>(descriptor));
  }
}

}  // namespace shangyou::bindings
