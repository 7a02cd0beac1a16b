#include "shangyou/guandan/rules.hpp"

#include "shangyou/guandan/goal.hpp"
#include "shangyou/guandan/notation.hpp"

namespace shangyou::guandan {
namespace {

constexpr auto kLevelWords = std::to_array<std::string_view>(
    {"2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A", "random"});

void declare_options(Rules& rules, OptionReader& options) {
  int players = kPlayers;
  options.number("players", players, kPlayers, {kPlayers, kPlayers});
  options.choice("level", rules.level, Rules().level, kLevelWords);
}

}  // namespace

Rules make_rules(Options options) {
  Rules rules;
  OptionReader reader(kName, std::move(options));
  declare_options(rules, reader);
  reader.refuse_unread();
  return rules;
}

std::vector<Setting> settings_of(const Rules& rules) {
  Rules listed = rules;
  OptionReader reader;
  declare_options(listed, reader);
  return std::move(reader).settings();
}

Description description_of(const Rules& rules) {
  return {.name = kName,
          .family = kName,
          .players = kPlayers,
          .decks = 2,
          .deck = card_names(kDeck),
          .has_suits = true,
          .has_wild_cards = true,
          .hand_sizes = std::vector(kPlayers, kHandSize),
          .sides = sides_of(rules),
          .has_matches = true,
          .has_levels = true,
          .levels = {kLevelWords.begin(), kLevelWords.end() - 1},
          .has_places = true,
          .phases = {"dealing", "paying", "returning", "playing", "over"},
          .objectives = {kObjectiveNames.begin(), kObjectiveNames.end()},
          .options = settings_of(rules)};
}

}  // namespace shangyou::guandan
