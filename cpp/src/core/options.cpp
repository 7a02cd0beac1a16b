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
      {"paodekuai", "跑得快", "跑的快", "pdk"},
      {"guandan", "掼蛋", "摜蛋", "惯蛋"},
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

std::vector<OptionValue> as_choices(OptionReader::Words words) {
  std::vector<OptionValue> choices;
  for (const std::string_view word : words) choices.emplace_back(std::string(word));
  return choices;
}

Names chosen_words(unsigned chosen, OptionReader::Words words) {
  Names names;
  for (std::size_t index = 0; index < words.size(); ++index)
    if (chosen >> index & 1) names.emplace_back(words[index]);
  return names;
}

std::string range_text(NumberRange range) {
  const auto [low, high, step] = range;
  if (low == high) return concat(low);
  if (low + step == high) return concat(low, " or ", high);
  return concat(low, " to ", high, step > 1 ? concat(" in steps of ", step) : "");
}

}  // namespace

std::string Setting::takes() const {
  Names texts;
  if (range) texts.push_back(range_text(*range));
  for (const OptionValue& choice : choices) {
    const auto* word = std::get_if<std::string>(&choice);
    texts.push_back(word ? *word : show(choice));
  }
  if (type == Type::kWords) return "a list of any of " + join(texts);
  return join(texts, range ? ", or " : " or ");
}

OptionValue& OptionReader::read(Setting setting) {
  if (given_) {
    const auto found = std::ranges::find(*given_, setting.name, &Options::value_type::first);
    setting.value = found == given_->end() ? setting.usual : found->second;
  }
  return settings_.emplace_back(std::move(setting)).value;
}

void OptionReader::refuse(const OptionValue& value) const {
  const Setting& setting = settings_.back();
  throw RulesError("bad_option", "in {game}, {option} takes {takes}, not {value}", game_,
                   setting.name, setting.takes(), show(value));
}

void OptionReader::flag(const char* name, bool& field, bool usual) {
  const OptionValue& value = read({name, Setting::Type::kFlag, usual, field, {}, {true, false}});
  if (!std::holds_alternative<bool>(value)) refuse(value);
  field = std::get<bool>(value);
}

int OptionReader::read_flag_or_word(const char* name, int held, std::string_view word) {
  const std::vector<OptionValue> choices = {true, false, std::string(word)};
  OptionValue& value =
      read({name, Setting::Type::kFlag, false, choices[held == 2 ? 2 : !held], {}, choices});
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  if (find_word({&word, 1}, value) < 0) refuse(value);
  value = choices.back();
  return 2;
}

int OptionReader::read_number(const char* name, int held, int usual, NumberRange range,
                              std::optional<int> none) {
  const auto as_value = [none](int number) {
    return number == none ? OptionValue() : OptionValue(std::int64_t{number});
  };
  const OptionValue& value = read({name, Setting::Type::kNumber, as_value(usual), as_value(held),
                                   range, std::vector<OptionValue>(none.has_value())});
  if (none && std::holds_alternative<std::monostate>(value)) return *none;
  const auto* number = std::get_if<std::int64_t>(&value);
  if (!number || *number < range.low || *number > range.high || (*number - range.low) % range.step)
    refuse(value);
  return static_cast<int>(*number);
}

int OptionReader::read_choice(const char* name, int held, int usual, Words words) {
  const std::vector<OptionValue> choices = as_choices(words);
  OptionValue& value =
      read({name, Setting::Type::kWord, choices[usual], choices[held], {}, choices});
  const int index = find_word(words, value);
  if (index < 0) refuse(value);
  value = choices[index];
  return index;
}

void OptionReader::subset(const char* name, std::uint16_t& field, Words words,
                          std::span<const Alias> aliases) {
  OptionValue& value = read(
      {name, Setting::Type::kWords, Names{}, chosen_words(field, words), {}, as_choices(words)});
  if (std::holds_alternative<std::monostate>(value)) value = Names{};
  if (const auto* word = std::get_if<std::string>(&value)) value = Names{*word};
  if (!std::holds_alternative<Names>(value)) refuse(value);
  field = 0;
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
    field |= 1u << index;
  }
  value = chosen_words(field, words);
}

void OptionReader::refuse_unread() const {
  Names known;
  for (const Setting& setting : settings_) known.push_back(setting.name);
  for (const auto& [name, value] : given_.value())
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
