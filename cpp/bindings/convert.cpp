#include "convert.hpp"

#include "shangyou/core/cards.hpp"
#include "shangyou/core/joker_initials.hpp"
#include "shangyou/core/text.hpp"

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
  if (PyBool_Check(value.ptr()) || py::isinstance(value, py::dtype::of<bool>().attr("type")))
    return value.cast<bool>();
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

// Gives `data` with the texts that `Change` returns in place of its own. It leaves alone what is
// too large or too deep for any call to take, such as a list that holds itself.
template <class Change>
class TextMapper {
 public:
  explicit TextMapper(Change change) : change_(change) {}

  py::object map(const py::object& data, int depth = 0) {
    if (--left_ < 0 || depth > kDeepest) return data;
    if (py::isinstance<py::str>(data)) return map_text(data);
    const bool is_dict = py::isinstance<py::dict>(data), is_tuple = py::isinstance<py::tuple>(data);
    if (!is_dict && !is_tuple && !py::isinstance<py::list>(data)) return data;
    const auto items = py::reinterpret_steal<py::list>(is_dict ? PyDict_Values(data.ptr())
                                                               : PySequence_List(data.ptr()));
    if (!items) throw py::error_already_set();
    left_ -= static_cast<std::int64_t>(items.size());
    bool changed = false;
    for (std::size_t index = 0; left_ > 0 && index < items.size(); ++index) {
      const py::object before = items[index], after = map(before, depth + 1);
      changed |= !after.is(before);
      items[index] = after;
    }
    if (!changed) return data;
    if (is_dict) return py::dict(py::module_::import("builtins").attr("zip")(data, items));
    return is_tuple ? py::object(py::tuple(items)) : py::object(items);
  }

 private:
  static constexpr int kDeepest = 8;

  py::object map_text(const py::object& text) {
    Py_ssize_t size = 0;
    const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
    if (!bytes) PyErr_Clear();  // the call that reads it says why
    if (!bytes || static_cast<std::size_t>(size) > kLongestCardText) return text;
    left_ -= size;
    const std::optional<std::string> changed = change_(std::string_view(bytes, size));
    return changed ? py::str(*changed) : text;
  }

  Change change_;
  std::int64_t left_ = 1 << 22;  // items and bytes
};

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

py::handle named_tuple(const char* name, const char* doc,
                       std::vector<PyStructSequence_Field> fields) {
  const int count = std::ssize(fields);
  fields.emplace_back();  // which ends the list
  PyStructSequence_Desc description = {name, doc, fields.data(), count};
  PyTypeObject* const type = PyStructSequence_NewType(&description);
  if (!type) throw py::error_already_set();
  return reinterpret_cast<PyObject*>(type);
}

std::string keywords_text(const py::dict& keywords) {
  std::string text;
  for (const auto& [name, value] : keywords)
    text += concat(", ", name.cast<std::string>(), '=', py::repr(value).cast<std::string>());
  return text;
}

py::object settle_jokers(py::handle given) {
  const auto data = py::reinterpret_borrow<py::object>(given);
  JokerInitials initials;
  TextMapper([&](std::string_view text) {
    initials.note(FoldedText(text).text);
    return std::nullopt;
  }).map(data);
  if (!initials.settled()) return data;
  return TextMapper([&](std::string_view text) { return initials.spelt_out(text); }).map(data);
}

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
