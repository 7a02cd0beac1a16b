#include "jokers.hpp"

#include "convert.hpp"
#include "shangyou/core/joker_initials.hpp"
#include "shangyou/core/text.hpp"

namespace shangyou::bindings {
namespace {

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

}  // namespace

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

}  // namespace shangyou::bindings
