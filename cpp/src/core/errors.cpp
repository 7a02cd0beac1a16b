#include "shangyou/core/errors.hpp"

#include <algorithm>
#include <cassert>
#include <sstream>

#include "shangyou/core/text.hpp"

namespace shangyou {
namespace {

std::string worded(const FactValue& value) {
  return std::visit(
      [](const auto& held) {
        if constexpr (std::same_as<decltype(held), const std::vector<FactValue>&>) {
          std::vector<std::string> items;
          for (const FactValue& item : held) items.push_back(worded(item));
          return join(items);
        } else {
          return concat(held);
        }
      },
      value.held);
}

}  // namespace

FactValue::FactValue(char letter) : held(std::string(1, letter)) {}
FactValue::FactValue(std::string_view text) : held(std::string(text)) {}
FactValue::FactValue(const FactValue&) = default;
FactValue& FactValue::operator=(const FactValue&) = default;
FactValue::~FactValue() = default;

Reason::Reason(const char* cause, std::string_view words, std::initializer_list<FactValue> values)
    : code(cause) {
  prepend(words, values);
}
Reason::Reason(const Reason&) = default;
Reason& Reason::operator=(const Reason&) = default;
Reason::~Reason() = default;

Reason Reason::with(const char* name, FactValue value) const {
  Reason fuller = *this;
  fuller.facts.push_back({name, std::move(value)});
  return fuller;
}

void Reason::prepend(std::string_view words, std::initializer_list<FactValue> values) {
  std::string start;
  for (const FactValue& value : values) {
    const std::size_t open = words.find('{'), close = words.find('}');
    assert(open < close && close != words.npos);
    std::string_view name = words.substr(open + 1, close - open - 1);
    const bool quoted = name.ends_with("!q");
    if (quoted) name.remove_suffix(2);
    start.append(words.substr(0, open)).append(quoted ? quote(worded(value)) : worded(value));
    words.remove_prefix(close + 1);
    if (!name.empty() && !std::ranges::count(facts, name, &Fact::name))
      facts.push_back({std::string(name), value});
  }
  assert(words.find('{') == words.npos);
  message.insert(0, start.append(words));
}

Reason out_of_range(std::string_view argument, std::int64_t value, std::int64_t low,
                    std::int64_t high, std::string_view more) {
  return Reason("out_of_range", "{argument} must be from {low} to {high}{}, not {value}", argument,
                low, high, more, value);
}

Reason too_small(std::string_view argument, FactValue value, std::int64_t low,
                 std::string_view more) {
  return Reason("too_small", "{argument} must be at least {low}{}, not {value}", argument, low,
                more, value);
}

Reason not_a_choice(std::string_view argument, std::string_view value,
                    std::vector<std::string_view> choices, std::string_view more) {
  const std::string others = join(std::vector(choices.begin(), choices.end() - 1));
  return Reason("not_a_choice", "{argument} must be {}{}{}, not {value!q}", argument,
                others.empty() ? "" : others + " or ", choices.back(), more, value)
      .with("choices", choices);
}

Error::Error(Reason reason)
    : invalid_argument(reason.message), reason_(std::make_shared<const Reason>(reason)) {}

void detail::Printable::print_text(std::ostream& out, const void* text) {
  out << static_cast<const char*>(text);
}

std::string detail::concat(std::initializer_list<Printable> parts) {
  std::ostringstream text;
  for (const Printable& part : parts) part.print(text);
  return text.str();
}

}  // namespace shangyou
