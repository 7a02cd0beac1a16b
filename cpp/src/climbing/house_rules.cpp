#include "shangyou/climbing/house_rules.hpp"

#include <algorithm>

namespace shangyou::climbing {

Options common_changes(const Rules& rules) {
  using std::int64_t, std::string;
  const std::pair<string, std::vector<OptionValue>> common_values[] = {
      {"kickers", {string("strict"), string("free"), string("distinct")}},
      {"chain_top", {string("A"), string("2")}},
      {"min_straight", {int64_t{5}, int64_t{3}}},
      {"min_pair_chain", {int64_t{3}, int64_t{2}}},
      {"last_only", {Names(), Names{"trio"}}},
      {"pass_locks", {false, true}}};
  // Patterns that a table plays or does without, together.
  const Names optional_patterns[] = {{"trio"},
                                     {"trio_single"},
                                     {"trio_pair"},
                                     {"trio_chain"},
                                     {"plane_singles", "plane_pairs"},
                                     {"four_singles"},
                                     {"four_pairs"},
                                     {"four_singles", "four_pairs"},
                                     {"rocket"}};

  const std::vector<Setting> settings = settings_of(rules);
  const auto value_of = [&](std::string_view name) {
    const auto found = std::ranges::find(settings, name, &Setting::name);
    return found == settings.end() ? nullptr : &found->value;
  };
  Options changes;
  for (const auto& [name, values] : common_values)
    if (value_of(name))
      for (const OptionValue& value : values) changes.emplace_back(name, value);
  if (!value_of("allow")) return changes;

  // Patterns are turned on or off by leaving the list that says otherwise, if they are all in it.
  const auto turn = [&](const Names& patterns, const char* join, const char* leave) {
    Names joined = std::get<Names>(*value_of(join)), left = std::get<Names>(*value_of(leave));
    std::size_t were_listed = 0;
    for (const string& pattern : patterns) {
      were_listed += std::erase(left, pattern);
      if (!std::ranges::count(joined, pattern)) joined.push_back(pattern);
    }
    if (were_listed == patterns.size())
      changes.emplace_back(leave, left);
    else
      changes.emplace_back(join, joined);
  };
  for (const Names& patterns : optional_patterns) {
    turn(patterns, "allow", "ban");
    turn(patterns, "ban", "allow");
  }
  return changes;
}

}  // namespace shangyou::climbing
