#include "shangyou/shengji/rules.hpp"

#include <algorithm>
#include <array>

#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/goal.hpp"
#include "shangyou/shengji/notation.hpp"

namespace shangyou::shengji {
namespace {

template <std::size_t N>
using Words = std::array<std::string_view, N>;

constexpr Words<2> kDeclare = {"draw", "bid"};
constexpr Words<4> kKittyMultipliers = {"flat", "cards", "unit", "power"};
constexpr Words<3> kTractorFollows = {"pairs_only", "partial", "full"};
constexpr Words<2> kThrowCompares = {"largest_unit", "highest_card"};
constexpr Words<2> kOwnBids = {"add", "overturn"};
constexpr Words<13> kLevels = {"2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A"};
constexpr std::string_view kLoose = "loose";
constexpr int kHighestRedeal = 25, kLeastHandForRedeal = 25;
constexpr int kLargestPenalty = 1000;

// A named game, and its rules when no option is given. Its other names are in core/options.cpp.
struct Preset {
  std::string_view name;
  Rules usual;
};

constexpr std::array kPresets = {Preset{"shengji", {.preset = 0}},
                                 Preset{"tractor",
                                        {.preset = 1,
                                         .kitty = 8,
                                         .declare = Declare::kBid,
                                         .redeal_at = kNoRedeal,
                                         .kitty_multiplier = KittyMultiplier::kCards,
                                         .tractor_follow = TractorFollow::kPartial}}};

void table_options(const Rules& usual, Rules& rules, OptionReader& options) {
  options.number("players", rules.players, usual.players, {4, kMostPlayers, kSides});
  options.number("decks", rules.decks, rules.players / 2, {1, 3});
  if (rules.players == 6 && rules.decks == 1)
    throw RulesError(Reason("too_few_decks", "six players need two or three decks")
                         .with("decks", 1)
                         .with("most", 4));
  // The kitty takes what equal hands leave over. Usually it is the smallest such of at least
  // kLeastUsual cards, but a game without one has none wherever the cards go round evenly.
  constexpr int kLeastUsual = 6;
  const int smallest = kDeckSize * rules.decks % rules.players;
  const int largest = kLargestKitty - (kLargestKitty - smallest) % rules.players;
  int kitty = smallest;
  while ((kitty || usual.kitty) && kitty < kLeastUsual) kitty += rules.players;
  options.number("kitty", rules.kitty, kitty, {smallest, largest, rules.players});
}

void declare_options(Rules& rules, OptionReader& options) {
  const Rules& usual = kPresets[rules.preset].usual;
  table_options(usual, rules, options);
  options.choice("declare", rules.declare, usual.declare, kDeclare);
  // At a table of small hands, one of them would nearly always be poor enough.
  const bool small_hands = kDeckSize * rules.decks / rules.players < kLeastHandForRedeal;
  options.number("redeal_at", rules.redeal_at, small_hands ? kNoRedeal : usual.redeal_at,
                 {0, kHighestRedeal}, kNoRedeal);
  options.choice("kitty_multiplier", rules.kitty_multiplier, usual.kitty_multiplier,
                 kKittyMultipliers);
  options.flag("throws", rules.throws, usual.throws);
  options.number("failed_throw_penalty", rules.failed_throw_penalty, usual.failed_throw_penalty,
                 {0, kLargestPenalty, 5});
  if (!rules.throws && rules.failed_throw_penalty)
    throw RulesError("needs_option",
                     "{argument} needs {option}=True: without throws, none can fail",
                     "failed_throw_penalty", "throws");
  options.choice("tractor_follow", rules.tractor_follow, usual.tractor_follow, kTractorFollows);
  options.choice("throw_compare", rules.throw_compare, usual.throw_compare, kThrowCompares);
  options.subset("must_play", rules.must_play, kLevels);
  options.flag_or_word("protect_triples", rules.protect_triples, kLoose);
  options.choice("own_bid", rules.overturn_own_bid, usual.overturn_own_bid, kOwnBids);
}

}  // namespace

bool is_shengji_game(std::string_view name) {
  return std::ranges::count(kPresets, find_game(name), &Preset::name);
}

std::string_view name_of(const Rules& rules) { return kPresets[rules.preset].name; }

Rules make_rules(std::string_view name, Options options) {
  const std::string_view game = find_game(name);
  const auto preset = std::ranges::find(kPresets, game, &Preset::name);
  if (preset == kPresets.end())
    throw RulesError("not_for_this_game", "{game} is not a Sheng Ji game", game);
  Rules rules = preset->usual;
  OptionReader reader(game, std::move(options));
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
  Description game{.name = name_of(rules),
                   .family = "shengji",
                   .players = rules.players,
                   .decks = rules.decks,
                   .deck = card_names(Order(), Cards::of(kAllFaces, rules.decks)),
                   .has_suits = true,
                   .hand_sizes = std::vector<int>(rules.players, rules.hand_size()),
                   .kitty = rules.kitty,
                   .buries_kitty = rules.kitty > 0,
                   .sides = sides_of(rules),
                   .has_matches = true,
                   .has_levels = true,
                   .levels = Names(kLevels.begin(), kLevels.end()),
                   .phases = {"dealing", "naming", "burying", "playing", "over"},
                   .objectives = Names(kObjectiveNames.begin(), kObjectiveNames.end()),
                   .options = settings_of(rules)};
  for (int seat = 0; seat < rules.players; ++seat) game.roles.emplace_back(Rules::role(seat, 0));
  if (!game.buries_kitty) std::erase(game.phases, "burying");
  return game;
}

}  // namespace shangyou::shengji
