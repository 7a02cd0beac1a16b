#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace shangyou {

using Names = std::vector<std::string>;
using OptionValue = std::variant<std::monostate, bool, std::int64_t, std::string, Names>;
using Options = std::vector<std::pair<std::string, OptionValue>>;

// Whole numbers, with both ends included.
struct NumberRange {
  int low, high, step = 1;
};

// An option of a game: what it takes, and the value it has. What it takes and its usual value may
// depend on the options before it.
struct Setting {
  enum class Type : std::uint8_t { kFlag, kNumber, kWord, kWords };

  std::string name;
  Type type;
  OptionValue usual, value;
  std::optional<NumberRange> range{};
  // The values that it takes besides those of `range`. A list of words takes any of them together.
  std::vector<OptionValue> choices{};

  std::string takes() const;  // in words, such as "0 to 25, or None"
};

// Another name for a word of an option. One that is listed for several words is ambiguous.
struct Alias {
  std::string_view name;  // as `fold_name` gives it
  int word;
};

// A game declares each option once, by a call here that names the field which holds it. The same
// calls serve to read the options that a user gave, and to list those of rules that are made.
class OptionReader {
 public:
  using Words = std::span<const std::string_view>;

  // Sets each field to the given value, or else to the usual one. The calls throw RulesError.
  OptionReader(std::string_view game, Options given) : game_(game), given_(std::move(given)) {}
  // Leaves each field as it is.
  OptionReader() = default;

  void flag(const char* name, bool& field, bool usual);

  // The field is 0 for False, which is usual, 1 for True and 2 for the word.
  template <class Field>
  void flag_or_word(const char* name, Field& field, std::string_view word) {
    field = static_cast<Field>(read_flag_or_word(name, static_cast<int>(field), word));
  }

  // If `none` is given, the option also takes None, and the field holds that number for it.
  template <class Field>
  void number(const char* name, Field& field, int usual, NumberRange range,
              std::optional<int> none = {}) {
    field = static_cast<Field>(read_number(name, field, usual, range, none));
  }

  // The field is the index of the chosen word.
  template <class Field>
  void choice(const char* name, Field& field, Field usual, Words words) {
    field = static_cast<Field>(
        read_choice(name, static_cast<int>(field), static_cast<int>(usual), words));
  }

  // The field has a bit for each chosen word. Usually there are none.
  void subset(const char* name, std::uint16_t& field, Words words,
              std::span<const Alias> aliases = {});

  // Refuses any option that was given but never declared.
  void refuse_unread() const;

  std::vector<Setting> settings() && { return std::move(settings_); }

 private:
  int read_flag_or_word(const char* name, int held, std::string_view word);
  int read_number(const char* name, int held, int usual, NumberRange range,
                  std::optional<int> none);
  int read_choice(const char* name, int held, int usual, Words words);
  // `setting` comes with the field's value. Returns the value to check.
  OptionValue& read(Setting setting);
  [[noreturn]] void refuse(const OptionValue& value) const;

  std::string game_;
  std::optional<Options> given_;
  std::vector<Setting> settings_;
};

// The proper name of a game, from any name it answers to. Throws RulesError.
std::string_view find_game(std::string_view name);
Names game_names();

}  // namespace shangyou
