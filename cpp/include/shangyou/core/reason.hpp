#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <ranges>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace shangyou {

// A number, a text, or a list of either.
struct FactValue {
  template <std::integral T>
  FactValue(T number) : held(static_cast<std::int64_t>(number)) {}
  FactValue(double number) : held(number) {}
  FactValue(char letter);
  FactValue(std::string_view text);
  template <std::convertible_to<std::string_view> Text>
  FactValue(const Text& text) : FactValue(std::string_view(text)) {}
  template <std::ranges::range Items>
    requires(!std::convertible_to<Items, std::string_view>)
  FactValue(const Items& items) : held(std::vector<FactValue>(items.begin(), items.end())) {}

  // Out of line, here and in Reason, or each place that throws would compile them again.
  FactValue(const FactValue&);
  FactValue& operator=(const FactValue&);
  ~FactValue();

  std::variant<std::int64_t, double, std::string, std::vector<FactValue>> held;
};

struct Fact {
  std::string name;
  FactValue value;
};

// Why input is refused: a code that never changes, the facts that a translation needs, and English.
//
// In `words`, each {name} takes the next value, which becomes a fact. {name!q} quotes a user's
// text, and {} takes a value that is only wording.
struct Reason {
  template <class... Values>
  Reason(const char* cause, std::string_view words, const Values&... values)
      : Reason(cause, words, {FactValue(values)...}) {}
  Reason(const Reason&);
  Reason& operator=(const Reason&);
  ~Reason();

  // With a fact that the words leave out.
  Reason with(const char* name, FactValue value) const;

  // The same cause, after words that say where it arose.
  template <class... Values>
  Reason after(std::string_view words, const Values&... values) const {
    Reason placed = *this;
    placed.prepend(words, {FactValue(values)...});
    return placed;
  }

  const char* code;
  std::string message;
  std::vector<Fact> facts;

 private:
  Reason(const char* cause, std::string_view words, std::initializer_list<FactValue> values);
  void prepend(std::string_view words, std::initializer_list<FactValue> values);
};

// The commonest reasons. `more` is wording that follows what the argument must be.
Reason out_of_range(std::string_view argument, std::int64_t value, std::int64_t low,
                    std::int64_t high, std::string_view more = "");
Reason too_small(std::string_view argument, FactValue value, std::int64_t low,
                 std::string_view more = "");
Reason not_a_choice(std::string_view argument, std::string_view value,
                    std::vector<std::string_view> choices, std::string_view more = "");

}  // namespace shangyou
