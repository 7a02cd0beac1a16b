#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "shangyou/core/errors.hpp"
#include "shangyou/core/options.hpp"
#include "shangyou/core/parallel.hpp"
#include "shangyou/search/budget.hpp"

// Python values in and out: text, numbers, lists, options, arrays and errors.

namespace shangyou::bindings {

namespace py = pybind11;

[[noreturn]] void refuse_type(py::handle value, const char* what, const char* wanted);

// UTF-8 that lives as long as `text`.
std::string_view as_text(py::handle text, const char* what);

// Text as it is, or in brackets a list of cards, each text or a number.
std::string as_card_text(py::handle cards, const char* what);

// Any integer, NumPy's too, but no bool. Throws Error for one that needs more than 64 bits.
std::int64_t as_integer(py::handle value, const char* what);
std::optional<std::int64_t> as_optional_integer(py::handle value, const char* what);
std::int64_t as_bounded(py::handle value, const char* what, std::int64_t low, std::int64_t high);
std::uint64_t as_seed(py::handle value, const char* what = "seed");

Limits as_limits(py::handle time_limit, py::handle node_limit);
int as_threads(py::handle threads);

// The items of a short iterable that is neither a string nor a dict.
std::vector<py::object> as_items(py::handle values, const char* what, std::size_t most = 256);
std::vector<std::int64_t> as_integers(py::handle values, const char* what);

Options as_options(const py::dict& options);
py::dict as_dict(const std::vector<Setting>& settings);

// "name=value" for each item, each after ", ".
std::string keywords_text(const py::dict& keywords);

template <class Items, class Convert>
py::tuple as_tuple(const Items& items, Convert convert) {
  py::list list;
  for (const auto& item : items) list.append(convert(item));
  return py::tuple(list);
}

// A class of named tuples, which is never freed. Its texts must live as long.
py::handle named_tuple(const char* name, const char* doc,
                       std::vector<PyStructSequence_Field> fields);

// An array that takes over the memory of `values`.
template <class Item, class Values>
py::array_t<Item> as_array(Values values, std::size_t rows = 0) {
  std::vector<std::size_t> shape{values.size()};
  if (rows) shape = {rows, values.size() / rows};
  auto owned = std::make_unique<Values>(std::move(values));
  const py::capsule owner(owned.get(), [](void* held) { delete static_cast<Values*>(held); });
  return py::array_t<Item>(shape, reinterpret_cast<const Item*>(owned.release()->data()), owner);
}

// For texts that belong together but that no one Notation reads, such as a series of moves: the
// same data with B and R for the jokers, if its texts together say which joker BJ is. They may be
// inside lists, tuples and the values of dicts.
py::object settle_jokers(py::handle data);

// Points each of these arguments at its settled form, which the result keeps alive.
template <class... Handles>
[[nodiscard]] py::tuple settle_arguments(Handles&... given) {
  const py::tuple settled = settle_jokers(py::make_tuple(given...));
  auto next = settled.begin();
  ((given = *next++), ...);
  return settled;
}

// Has each Error of the library raised as its class in shangyou._errors.
void translate_errors();

// Sets Python's error, as `raise error from cause` does.
void raise_from(const py::error_already_set& cause, const Error& error);

}  // namespace shangyou::bindings
