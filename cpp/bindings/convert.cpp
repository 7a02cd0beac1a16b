#include "convert.hpp"

#include "shangyou/core/cards.hpp"

namespace shangyou::bindings {
namespace {

py::object as_python_int(py::handle value, const char* what) {
  // Whoever writes turn=True does not mean seat 1.
  if (!PyIndex_Check(value.ptr()) || PyBool_Check(value.ptr()))
    refuse_type(value, what, "an integer");
  auto number = py::reinterpret_steal<py::object>(PyNumber_Index(value.ptr()));
  if (!number) throw py::error_already_set();
  return number;
}

// Nothing if the integer needs more than 64 bits.
std::optional<std::int64_t> as_int64(py::handle value, const char* what) {
  int overflow = 0;
  const std::int64_t number =
      PyLong_AsLongLongAndOverflow(as_python_int(value, what).ptr(), &overflow);
  return overflow ? std::nullopt : std::optional(number);
}

// The number itself is not quoted, since it may have millions of digits.
Reason too_wide(std::string_view what) {
  return Reason("too_wide", "{argument} is out of range: it does not fit in 64 bits", what);
}

OptionValue as_option_value(const std::string& name, py::handle value) {
  if (value.is_none()) return {};
  if (py::detail::make_caster<bool> flag; flag.load(value, false)) return static_cast<bool>(flag);
  if (py::isinstance<py::str>(value)) return std::string(as_text(value, "an option"));
  if (py::isinstance<py::iterable>(value)) {
    Names names;
    for (const auto& item : as_items(value, concat("the option ", quote(name)).c_str()))
      names.emplace_back(as_text(py::str(item), "an option"));
    return names;
  }
  if (PyIndex_Check(value.ptr())) {
    if (const auto number = as_int64(value, "an option")) return *number;
    throw RulesError(too_wide(concat("the option ", quote(name))));
  }
  throw RulesError("option_type", "the option {option!q} cannot be a {type}", name,
                   Py_TYPE(value.ptr())->tp_name);
}

}  // namespace

void refuse_type(py::handle value, const char* what, const char* wanted) {
  throw py::type_error(concat(what, " must be ", wanted, ", not ", Py_TYPE(value.ptr())->tp_name));
}

std::string_view as_text(py::handle text, const char* what) {
  if (!py::isinstance<py::str>(text)) refuse_type(text, what, "text");
  Py_ssize_t size = 0;
  const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (!bytes) {
    PyErr_Clear();
    throw NotationError("not_unicode", "{argument} is not valid Unicode", what);
  }
  return {bytes, static_cast<std::size_t>(size)};
}

std::string as_card_text(py::handle cards, const char* what) {
  if (py::isinstance<py::str>(cards) || py::isinstance<py::bytes>(cards) ||
      !py::isinstance<py::iterable>(cards))
    return std::string(as_text(cards, what));
  std::string text;
  for (const auto& card : as_items(cards, what)) {
    if (!text.empty()) text += ", ";
    if (PyIndex_Check(card.ptr()))
      text += std::to_string(as_integer(card, "a card"));
    else
      text.append("'").append(as_text(card, "a card")).append("'");
  }
  return '[' + text + ']';
}

std::int64_t as_integer(py::handle value, const char* what) {
  if (const auto number = as_int64(value, what)) return *number;
  throw Error(too_wide(what));
}

std::optional<std::int64_t> as_optional_integer(py::handle value, const char* what) {
  return value.is_none() ? std::nullopt : std::optional(as_integer(value, what));
}

std::int64_t as_bounded(py::handle value, const char* what, std::int64_t low, std::int64_t high) {
  const std::int64_t number = as_integer(value, what);
  if (number < low || number > high)
    throw Error(high == INT64_MAX ? too_small(what, number, low)
                                  : out_of_range(what, number, low, high));
  return number;
}

std::uint64_t as_seed(py::handle value, const char* what) {
  const std::uint64_t seed = PyLong_AsUnsignedLongLong(as_python_int(value, what).ptr());
  if (!PyErr_Occurred()) return seed;
  PyErr_Clear();
  throw Error("too_wide", "{argument} must be from 0 to 2**64 - 1", what);
}

Limits as_limits(py::handle time_limit, py::handle node_limit) {
  Limits limits;
  if (!time_limit.is_none()) {
    if (!PyNumber_Check(time_limit.ptr())) refuse_type(time_limit, "time_limit", "a number");
    limits.seconds =
        PyIndex_Check(time_limit.ptr())
            ? static_cast<double>(as_integer(time_limit, "time_limit"))
            : static_cast<double>(py::float_(py::reinterpret_borrow<py::object>(time_limit)));
    if (!(limits.seconds >= 0)) throw Error(too_small("time_limit", limits.seconds, 0, " seconds"));
  }
  if (!node_limit.is_none()) limits.nodes = as_bounded(node_limit, "node_limit", 0, INT64_MAX);
  return limits;
}

int as_threads(py::handle threads) {
  return static_cast<int>(as_bounded(threads, "threads", 1, kMostThreads));
}

std::vector<py::object> as_items(py::handle values, const char* what, std::size_t most) {
  if (py::isinstance<py::str>(values) || py::isinstance<py::bytes>(values) ||
      py::isinstance<py::dict>(values) || !py::isinstance<py::iterable>(values))
    refuse_type(values, what, "a list");
  std::vector<py::object> items;
  for (const py::handle item : values) {
    if (items.size() == most)
      throw Error("too_large", "{argument} may have at most {most} items", what, most);
    items.push_back(py::reinterpret_borrow<py::object>(item));
  }
  return items;
}

std::vector<std::int64_t> as_integers(py::handle values, const char* what) {
  std::vector<std::int64_t> numbers;
  for (const auto& item : as_items(values, what)) numbers.push_back(as_integer(item, what));
  return numbers;
}

Options as_options(const py::dict& options) {
  Options converted;
  for (const auto& [key, value] : options.attr("copy")().cast<py::dict>()) {
    const std::string name(as_text(key, "the name of an option"));
    converted.emplace_back(name, as_option_value(name, value));
  }
  return converted;
}

py::dict as_dict(const std::vector<Setting>& settings) {
  py::dict options;
  for (const Setting& setting : settings) options[py::str(setting.name)] = py::cast(setting.value);
  return options;
}

std::string keywords_text(const py::dict& keywords) {
  std::string text;
  for (const auto& [name, value] : keywords)
    text += concat(", ", name.cast<std::string>(), '=', py::repr(value).cast<std::string>());
  return text;
}

}  // namespace shangyou::bindings
