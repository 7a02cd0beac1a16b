#pragma once

#include <cstdint>
#include <initializer_list>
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

// An option of a game, the value it has, and what it takes.
struct Setting {
  std::string name;
  OptionValue value;
  std::string takes;
};

// Another name for a word of an option. One that is listed for several words is ambiguous.
struct Alias {
  std::string_view name;  // as `fold_name` gives it
  int word;
};

// Hands out a game's options one by one, checked and with defaults filled in. What it was asked
// for is the game's list of options, so each is declared once. Throws RulesError.
class OptionReader {
 public:
  OptionReader(std::string_view game, Options given) : game_(game), given_(std::move(given)) {}

  bool flag(const char* name, bool fallback);
  // 0 for False, which is the default, 1 for True and 2 for the word.
  int flag_or_word(const char* name, std::string_view word);
  int number(const char* name, int fallback, int low, int high, int step = 1);
  std::optional<int> number_or_none(const char* name, std::optional<int> fallback, int low,
                                    int high);
  // The index of the chosen word.
  int choice(const char* name, int fallback, std::span<const std::string_view> words);
  // A bit for each chosen word.
  std::uint32_t subset(const char* name, std::span<const std::string_view> words,
                       std::span<const Alias> aliases = {});

  // Refuses any option that was given but never asked for.
  void refuse_unread() const;

  const std::vector<Setting>& settings() const { return settings_; }

 private:
  OptionValue& read(const char* name, OptionValue fallback, std::string takes);
  [[noreturn]] void refuse(const OptionValue& value) const;

  std::string game_;
  Options given_;
  std::vector<Setting> settings_;
};

// The proper name of a game, from any name it answers to. Throws RulesError.
std::string_view find_game(std::string_view name);
Names game_names();

}  // namespace shangyou
