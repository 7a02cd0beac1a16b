#include "shangyou/climbing/rules.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

template <std::size_t N>
using Words = std::array<std::string_view, N>;

constexpr Words<3> kVariantNames = {"zhengshangyou", "doudizhu", "puke"};
constexpr Words<3> kJokerRules = {"ranked", "wild", "trump"};
constexpr Words<3> kKickerRules = {"strict", "distinct", "free"};
constexpr Words<2> kStakes = {"double", "add"};
constexpr Words<2> kAuctions = {"points", "grab"};
constexpr Words<2> kAfterOut = {"next_leads", "must_beat"};

constexpr auto kChinesePatterns =
    std::to_array<Alias>({{"单张", kSingle},
                          {"单牌", kSingle},
                          {"对子", kPair},
                          {"对牌", kPair},
                          {"一对", kPair},
                          {"三张", kTrio},
                          {"三条", kTrio},
                          {"三不带", kTrio},
                          {"三带一", kTrioSingle},
                          {"3带1", kTrioSingle},
                          {"三带二", kTrioPair},
                          {"3带2", kTrioPair},
                          {"三带对", kTrioPair},
                          {"三带一对", kTrioPair},
                          {"顺子", kStraight},
                          {"单顺", kStraight},
                          {"连对", kPairChain},
                          {"双顺", kPairChain},
                          {"三顺", kTrioChain},
                          {"飞机不带", kTrioChain},
                          {"飞机带单", kPlaneSingles},
                          {"飞机带对", kPlanePairs},
                          {"四带两单", kFourSingles},
                          {"四带二单", kFourSingles},
                          {"四带两对", kFourPairs},
                          {"四带二对", kFourPairs},
                          {"炸弹", kBomb},
                          {"王炸", kRocket},
                          {"火箭", kRocket},
                          {"双王", kRocket},
                          // Tables differ on which patterns these cover.
                          {"飞机", kTrioChain},
                          {"飞机", kPlaneSingles},
                          {"飞机", kPlanePairs},
                          {"飞机带翅膀", kPlaneSingles},
                          {"飞机带翅膀", kPlanePairs},
                          {"四带二", kFourSingles},
                          {"四带二", kFourPairs},
                          {"4带2", kFourSingles},
                          {"4带2", kFourPairs}});

void read_patterns(Rules& rules, OptionReader& options, std::uint32_t usual) {
  const auto names = std::span(kPatternNames).first(kSet);
  const std::uint32_t allowed = options.subset("allow", names, kChinesePatterns),
                      banned = options.subset("ban", names, kChinesePatterns);
  if (banned & bit(kSingle))
    throw RulesError(Reason("needs_single", "single cannot be banned: a leader needs a move")
                         .with("option", "ban"));
  if (allowed & banned)
    throw RulesError("allowed_and_banned", "{pattern} is in both allow and ban",
                     names[countr_zero(allowed & banned)]);
  rules.patterns = (usual | allowed) & ~banned;
  rules.chain_top = kAce + options.choice("chain_top", 0, Words<2>{"A", "2"});
  rules.min_straight = options.number("min_straight", 5, 2, rules.chain_top + 1);
  rules.min_pair_chain = options.number("min_pair_chain", 3, 2, rules.chain_top + 1);
  rules.kickers = static_cast<KickerRule>(options.choice("kickers", 0, kKickerRules));
  rules.last_only = options.subset("last_only", names, kChinesePatterns);
  if (rules.is_last_only(kSingle))
    throw RulesError("needs_single", "single cannot be in {option}: a leader needs a move",
                     "last_only");
  if (const unsigned off = rules.last_only & ~rules.patterns)
    throw RulesError("last_only_not_played", "{pattern} is in last_only but is not played: {}",
                     names[countr_zero(off)],
                     banned & off ? "take it out of ban" : "add it to allow");
}

void read_dou_dizhu(Rules& rules, OptionReader& options) {
  rules.players = options.number("players", 3, 2, 3);
  read_patterns(rules, options, kEveryPattern);
  rules.stake_adds = options.choice("stake", 0, kStakes);
  rules.spring = options.flag("spring", false);
  rules.auction = static_cast<Bidding>(options.choice("auction", 0, kAuctions));
}

void read_zheng_shang_you(Rules& rules, OptionReader& options) {
  rules.players = options.number("players", 3, 2, kMostPlayers);
  const int fewest_stacks = std::max<int>(rules.players, 3);
  rules.stacks = options.number("stacks", fewest_stacks, fewest_stacks, size(kDeck));
  read_patterns(rules, options, kFamilyPatterns);
  rules.announce_below = options.number("announce_below", 3, 3, 5, 2);
}

void read_puke(Rules& rules, OptionReader& options) {
  rules.players = options.number("players", 5, 2, kMostPlayers);
  rules.decks = options.number("decks", rules.players <= 6 ? 2 : 3, 2, 3);
  if (rules.players > 4 * rules.decks)
    throw RulesError("too_few_decks",
                     "{decks} decks serve at most {most} players, since each needs a 3",
                     rules.decks, 4 * rules.decks);
  rules.patterns = bit(kSet);
  rules.jokers = static_cast<Jokers>(options.choice("jokers", 0, kJokerRules));
  rules.spare_threes = options.flag("spare_threes", true);
}

}  // namespace

bool is_climbing_game(std::string_view name) {
  return std::ranges::count(kVariantNames, find_game(name));
}

std::string_view name_of(const Rules& rules) {
  return kVariantNames[static_cast<int>(rules.variant)];
}

std::vector<Setting> settings_of(const Rules& rules) {
  const std::uint32_t usual = rules.variant == Variant::kDouDizhu ? kEveryPattern : kFamilyPatterns;
  const auto names = [](std::uint32_t patterns) {
    Names chosen;
    for (; patterns; patterns &= patterns - 1)
      chosen.emplace_back(kPatternNames[countr_zero(patterns)]);
    return chosen;
  };
  // The reader takes the ones that belong to this game.
  OptionReader reader(name_of(rules),
                      {{"players", std::int64_t{rules.players}},
                       {"decks", std::int64_t{rules.decks}},
                       {"stacks", std::int64_t{rules.stacks}},
                       {"allow", names(rules.patterns & ~usual)},
                       {"ban", names(usual & ~rules.patterns)},
                       {"chain_top", std::string(rules.chain_top == kAce ? "A" : "2")},
                       {"min_straight", std::int64_t{rules.min_straight}},
                       {"min_pair_chain", std::int64_t{rules.min_pair_chain}},
                       {"kickers", std::string(kKickerRules[static_cast<int>(rules.kickers)])},
                       {"last_only", names(rules.last_only)},
                       {"stake", std::string(kStakes[rules.stake_adds])},
                       {"spring", rules.spring},
                       {"auction", std::string(kAuctions[static_cast<int>(rules.auction)])},
                       {"announce_below", std::int64_t{rules.announce_below}},
                       {"jokers", std::string(kJokerRules[static_cast<int>(rules.jokers)])},
                       {"spare_threes", rules.spare_threes},
                       {"pass_locks", rules.pass_locks},
                       {"after_out", std::string(kAfterOut[rules.must_beat])},
                       {"play_on", rules.play_on}});
  read_rules(name_of(rules), reader);
  return reader.settings();
}

Rules read_rules(std::string_view name, OptionReader& options) {
  if (!is_climbing_game(name))
    throw RulesError("not_for_this_game", "{game} is not a climbing game", find_game(name));
  Rules rules;
  rules.variant = static_cast<Variant>(std::ranges::find(kVariantNames, find_game(name)) -
                                       kVariantNames.begin());
  const bool landlord = rules.variant == Variant::kDouDizhu;
  if (landlord) {
    read_dou_dizhu(rules, options);
  } else if (rules.plays_sets()) {
    read_puke(rules, options);
  } else {
    read_zheng_shang_you(rules, options);
  }
  rules.pass_locks = options.flag("pass_locks", false);
  rules.must_beat = options.choice("after_out", 0, kAfterOut);
  rules.play_on = options.flag("play_on", !landlord);
  if (landlord && rules.play_on)
    throw RulesError("options_conflict",
                     "doudizhu ends when a seat goes out, so {option} must be False", "play_on");
  return rules;
}

Rules make_rules(std::string_view name, Options options) {
  OptionReader reader(find_game(name), std::move(options));
  const Rules rules = read_rules(name, reader);
  reader.refuse_unread();
  return rules;
}

}  // namespace shangyou::climbing
