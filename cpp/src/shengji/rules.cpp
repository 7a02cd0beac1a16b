#include "shangyou/shengji/rules.hpp"

#include <algorithm>
#include <array>

#include "shangyou/core/errors.hpp"

namespace shangyou::shengji {
namespace {

template <std::size_t N>
using Words = std::array<std::string_view, N>;

constexpr Words<2> kVariantNames = {"shengji", "tractor"};
constexpr Words<2> kDeclare = {"draw", "bid"};
constexpr Words<4> kKittyMultipliers = {"flat", "cards", "unit", "power"};
constexpr Words<3> kTractorFollows = {"pairs_only", "partial", "full"};
constexpr Words<2> kThrowCompares = {"largest_unit", "highest_card"};
constexpr Words<2> kOwnBids = {"add", "overturn"};
constexpr Words<13> kLevels = {"2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A"};
constexpr std::string_view kLoose = "loose";
constexpr int kHighestRedeal = 25;
constexpr int kLargestPenalty = 1000;

template <std::size_t N, class Choice>
std::string word(const Words<N>& words, Choice choice) {
  return std::string(words[static_cast<int>(choice)]);
}

template <std::size_t N, class Choice>
Choice choose(OptionReader& options, const char* name, Choice fallback, const Words<N>& words) {
  return static_cast<Choice>(options.choice(name, static_cast<int>(fallback), words));
}

void read_table(Rules& rules, OptionReader& options, bool club) {
  rules.players = options.number("players", 4, 4, kMostPlayers, 2);
  rules.decks = options.number("decks", rules.players / 2, 2, 3);
  if (rules.players == 6 && rules.decks == 2)
    throw RulesError(
        Reason("too_few_decks", "six players need three decks").with("decks", 2).with("most", 4));
  // The kitty takes what equal hands leave over.
  const int smallest = kDeckSize * rules.decks % rules.players;
  const int largest = kLargestKitty - (kLargestKitty - smallest) % rules.players;
  const int usual = club ? (rules.decks == 2 ? 8 : 6) : (smallest ? 6 : 0);
  rules.kitty = options.number("kitty", usual, smallest, largest, rules.players);
}

}  // namespace

bool is_shengji_game(std::string_view name) {
  return std::ranges::count(kVariantNames, find_game(name));
}

std::string_view name_of(const Rules& rules) {
  return kVariantNames[static_cast<int>(rules.variant)];
}

std::vector<Setting> settings_of(const Rules& rules) {
  Names must_play;
  for (std::size_t level = 0; level < kLevels.size(); ++level)
    if (rules.must_play >> level & 1) must_play.emplace_back(kLevels[level]);
  OptionValue redeal_at;
  if (rules.redeal_at != kNoRedeal) redeal_at.emplace<std::int64_t>(rules.redeal_at);
  OptionValue protect_triples = rules.protects_triples();
  if (rules.protect_triples == ProtectTriples::kLoose) protect_triples.emplace<std::string>(kLoose);
  OptionReader reader(name_of(rules),
                      {{"players", std::int64_t{rules.players}},
                       {"decks", std::int64_t{rules.decks}},
                       {"kitty", std::int64_t{rules.kitty}},
                       {"declare", word(kDeclare, rules.declare)},
                       {"redeal_at", redeal_at},
                       {"kitty_multiplier", word(kKittyMultipliers, rules.kitty_multiplier)},
                       {"throws", rules.throws},
                       {"failed_throw_penalty", std::int64_t{rules.failed_throw_penalty}},
                       {"tractor_follow", word(kTractorFollows, rules.tractor_follow)},
                       {"throw_compare", word(kThrowCompares, rules.throw_compare)},
                       {"must_play", must_play},
                       {"protect_triples", protect_triples},
                       {"own_bid", word(kOwnBids, rules.overturn_own_bid)}});
  read_rules(name_of(rules), reader);
  return reader.settings();
}

Rules read_rules(std::string_view name, OptionReader& options) {
  if (!is_shengji_game(name))
    throw RulesError("not_for_this_game", "{game} is not a Sheng Ji game", find_game(name));
  const bool club = find_game(name) == word(kVariantNames, Variant::kTractor);
  Rules rules;
  rules.variant = club ? Variant::kTractor : Variant::kShengJi;
  read_table(rules, options, club);
  rules.declare = choose(options, "declare", club ? Declare::kBid : Declare::kDraw, kDeclare);
  rules.redeal_at =
      options
          .number_or_none("redeal_at", club ? std::nullopt : std::optional(15), 0, kHighestRedeal)
          .value_or(kNoRedeal);
  rules.kitty_multiplier =
      choose(options, "kitty_multiplier", club ? KittyMultiplier::kCards : KittyMultiplier::kFlat,
             kKittyMultipliers);
  rules.throws = options.flag("throws", true);
  rules.failed_throw_penalty = options.number("failed_throw_penalty", 0, 0, kLargestPenalty, 5);
  if (!rules.throws && rules.failed_throw_penalty)
    throw RulesError("needs_option",
                     "{argument} needs {option}=True: without throws, none can fail",
                     "failed_throw_penalty", "throws");
  rules.tractor_follow =
      choose(options, "tractor_follow", club ? TractorFollow::kPartial : TractorFollow::kPairsOnly,
             kTractorFollows);
  rules.throw_compare =
      choose(options, "throw_compare", ThrowCompare::kLargestUnit, kThrowCompares);
  rules.must_play = options.subset("must_play", kLevels);
  rules.protect_triples =
      static_cast<ProtectTriples>(options.flag_or_word("protect_triples", kLoose));
  rules.overturn_own_bid = options.choice("own_bid", 0, kOwnBids);
  return rules;
}

Rules make_rules(std::string_view name, Options options) {
  OptionReader reader(find_game(name), std::move(options));
  const Rules rules = read_rules(name, reader);
  reader.refuse_unread();
  return rules;
}

}  // namespace shangyou::shengji
