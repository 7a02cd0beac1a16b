#include "shangyou/core/options.hpp"

#include <algorithm>

#include "shangyou/core/errors.hpp"
#include "shangyou/core/text.hpp"

namespace shangyou {
namespace {

// Each game's proper name, then the others it answers to.
const std::vector<std::vector<std::string_view>>& games() {
  // Never destroyed, since a thread may still be running when the process exits.
  static const auto* names = new std::vector<std::vector<std::string_view>>{
      {"zhengshangyou", "争上游", "爭上游", "zsy"},
      {"doudizhu", "斗地主", "鬥地主", "ddz"},
      {"puke", "扑克", "撲克"},
      {"shengji", "升级", "升級"},
      {"tractor", "拖拉机", "八十分", "80分", "tuolaji", "bashifen"},
  };
  return *names;
}

std::string show(const OptionValue& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "True" : "False";
  if (const auto* number = std::get_if<std::int64_t>(&value)) return std::to_string(*number);
  if (const auto* word = std::get_if<std::string>(&value)) return quote(*word);
  return std::holds_alternative<Names>(value) ? "a list" : "None";
}

// The index of a word or number among `words`, or -1.
int find_word(std::span<const std::string_view> words, const OptionValue& value) {
  const auto* word = std::get_if<std::string>(&value);
  if (!word && !std::holds_alternative<std::int64_t>(value)) return -1;
  std::string wanted = fold_name(word ? *word : show(value));
  if (wanted == "10") wanted.assign(1, 't');
  const auto found = std::ranges::find(words, wanted, fold_name);
  return found == words.end() ? -1 : static_cast<int>(found - words.begin());
}

bool within(const OptionValue& value, int low, int high, int step = 1) {
  const auto* number = std::get_if<std::int64_t>(&value);
  return number && *number >= low && *number <= high && (*number - low) % step == 0;
}

}  // namespace

OptionValue& OptionReader::read(const char* name, OptionValue fallback, std::string takes) {
  const auto given = std::ranges::find(given_, name, &Options::value_type::first);
  settings_.push_back(
      {name, given == given_.end() ? std::move(fallback) : given->second, std::move(takes)});
  return settings_.back().value;
}

void OptionReader::refuse(const OptionValue& value) const {
  const Setting& setting = settings_.back();
  throw RulesError("bad_option", "in {game}, {option} takes {takes}, not {value}", game_,
                   setting.name, setting.takes, show(value));
}

bool OptionReader::flag(const char* name, bool fallback) {
  const OptionValue& value = read(name, fallback, "True or False");
  if (!std::holds_alternative<bool>(value)) refuse(value);
  return std::get<bool>(value);
}

int OptionReader::flag_or_word(const char* name, std::string_view word) {
  OptionValue& value = read(name, false, concat("True or False or ", word));
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  if (find_word({&word, 1}, value) < 0) refuse(value);
  value = std::string(word);
  return 2;
}

int OptionReader::number(const char* name, int fallback, int low, int high, int step) {
  const OptionValue& value =
      read(name, std::int64_t{fallback},
           low == high ? concat(low)
           : low + step == high
               ? concat(low, " or ", high)
               : concat(low, " to ", high, step > 1 ? concat(" in steps of ", step) : ""));
  if (!within(value, low, high, step)) refuse(value);
  return static_cast<int>(std::get<std::int64_t>(value));
}

std::optional<int> OptionReader::number_or_none(const char* name, std::optional<int> fallback,
                                                int low, int high) {
  const OptionValue& value =
      read(name, fallback ? OptionValue{std::int64_t{*fallback}} : OptionValue{},
           concat(low, " to ", high, ", or None"));
  if (std::holds_alternative<std::monostate>(value)) return std::nullopt;
  if (!within(value, low, high)) refuse(value);
  return static_cast<int>(std::get<std::int64_t>(value));
}

int OptionReader::choice(const char* name, int fallback, std::span<const std::string_view> words) {
  OptionValue& value = read(name, std::string(words[fallback]), join(words, " or "));
  const int index = find_word(words, value);
  if (index < 0) refuse(value);
  value = std::string(words[index]);
  return index;
}

std::uint32_t OptionReader::subset(const char* name, std::span<const std::string_view> words,
                                   std::span<const Alias> aliases) {
  OptionValue& value = read(name, Names{}, concat("a list of any of ", join(words)));
  if (std::holds_alternative<std::monostate>(value)) value = Names{};
  if (const auto* word = std::get_if<std::string>(&value)) value = Names{*word};
  if (!std::holds_alternative<Names>(value)) refuse(value);
  std::uint32_t chosen = 0;
  for (const std::string& word : std::get<Names>(value)) {
    Names meanings;
    const std::string folded = fold_name(word);
    for (const Alias& alias : aliases)
      if (alias.name == folded) meanings.emplace_back(words[alias.word]);
    if (meanings.size() > 1)
      throw RulesError(Reason("ambiguous_option",
                              "in {option}, {value!q} could mean {}; list each one that you mean",
                              name, word, join(meanings, " or "))
                           .with("meanings", meanings));
    const int index = find_word(words, meanings.empty() ? word : meanings.front());
    if (index < 0) refuse(word);
    chosen |= 1u << index;
  }
  Names tidy;
  for (std::size_t index = 0; index < words.size(); ++index)
    if (chosen >> index & 1) tidy.emplace_back(words[index]);
  value = std::move(tidy);
  return chosen;
}

void OptionReader::refuse_unread() const {
  Names known;
  for (const Setting& setting : settings_) known.push_back(setting.name);
  for (const auto& [name, value] : given_)
    if (!std::ranges::count(known, name))
      throw RulesError("unknown_option",
                       "{game} has no option {option!q}; its options are {choices}", game_, name,
                       known);
}

std::string_view find_game(std::string_view name) {
  const std::string folded = fold_name(name);
  for (const auto& names : games())
    if (std::ranges::count(names, folded)) return names.front();
  throw RulesError("unknown_game", "there is no game {game!q}; the games are {choices}", name,
                   game_names());
}

Names game_names() {
  Names proper;
  for (const auto& names : games()) proper.emplace_back(names.front());
  return proper;
}

}  // namespace shangyou
