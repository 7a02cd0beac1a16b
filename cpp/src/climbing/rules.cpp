#include "shangyou/climbing/rules.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "shangyou/climbing/deal.hpp"
#include "shangyou/climbing/goal.hpp"
#include "shangyou/climbing/position.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

template <std::size_t N>
using Words = std::array<std::string_view, N>;

constexpr Words<2> kChainTops = {"A", "2"};
constexpr Words<3> kJokerRules = {"ranked", "wild", "trump"};
constexpr Words<3> kKickerRules = {"strict", "distinct", "free"};
constexpr Words<2> kStakes = {"double", "add"};
constexpr Words<2> kAuctions = {"points", "grab"};
constexpr Words<3> kAfterOut = {"next_leads", "must_beat", "partner_leads"};
constexpr Words<kRanks> kRankWords = {"3", "4", "5", "6", "7", "8", "9", "T",
                                      "J", "Q", "K", "A", "2", "B", "R"};
constexpr auto kChineseRanks = std::to_array<Alias>({{"小王", kSmallJoker}, {"大王", kBigJoker}});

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

void pattern_options(const Rules& usual, Rules& rules, OptionReader& options) {
  const auto names = std::span(kPatternNames).first(kSet);
  std::uint16_t allowed = rules.patterns & ~usual.patterns,
                banned = usual.patterns & ~rules.patterns;
  options.subset("allow", allowed, names, kChinesePatterns);
  options.subset("ban", banned, names, kChinesePatterns);
  if (banned & bit(kSingle))
    throw RulesError(Reason("needs_single", "single cannot be banned: a leader needs a move")
                         .with("option", "ban"));
  if (const unsigned both = allowed & banned)
    throw RulesError("allowed_and_banned", "{pattern} is in both allow and ban",
                     names[countr_zero(both)]);
  rules.patterns = (usual.patterns | allowed) & ~banned;

  int above_ace = rules.chain_top - kAce;
  options.choice("chain_top", above_ace, usual.chain_top - kAce, kChainTops);
  rules.chain_top = kAce + above_ace;
  const NumberRange lengths{2, rules.chain_top + 1};
  options.number("min_straight", rules.min_straight, usual.min_straight, lengths);
  options.number("min_pair_chain", rules.min_pair_chain, usual.min_pair_chain, lengths);
  options.choice("kickers", rules.kickers, usual.kickers, kKickerRules);

  options.subset("last_only", rules.last_only, names, kChinesePatterns);
  if (rules.is_last_only(kSingle))
    throw RulesError("needs_single", "single cannot be in {option}: a leader needs a move",
                     "last_only");
  if (const unsigned off = rules.last_only & ~rules.patterns)
    throw RulesError("last_only_not_played", "{pattern} is in last_only but is not played: {}",
                     names[countr_zero(off)],
                     banned & off ? "take it out of ban" : "add it to allow");
}

void turn_options(const Rules& usual, Rules& rules, OptionReader& options) {
  options.flag("pass_locks", rules.pass_locks, usual.pass_locks);
  int after_out = rules.must_beat + rules.partner_leads;
  options.choice("after_out", after_out, 0,
                 std::span(kAfterOut).first(rules.has_landlord() ? 2 : 3));
  rules.must_beat = after_out > 0;
  rules.partner_leads = after_out > 1;
  options.flag("play_on", rules.play_on, usual.play_on);
  if (rules.has_stake() && rules.play_on)
    throw RulesError("options_conflict", "{} ends when a seat goes out, so {option} must be False",
                     name_of(rules), "play_on");
  options.flag("must_answer", rules.must_answer, usual.must_answer);
}

void team_option(Rules& rules, OptionReader& options) {
  bool teams = rules.has_teams();
  options.flag("teams", teams, false);
  if (teams && (rules.players < 4 || rules.players % 2))
    throw RulesError("options_conflict", "{option} needs 4, 6, 8 or 10 players, not {}", "teams",
                     +rules.players);
  if (teams) rules.sides = Sides::kTeams;
  if (rules.partner_leads && !teams)
    throw RulesError("needs_option", "{argument} needs {option}=True", "partner_leads", "teams");
}

void wild_options(const Rules& usual, Rules& rules, OptionReader& options) {
  options.number("decks", rules.decks, usual.decks, {1, 2});
  options.subset("wild", rules.wild, kRankWords, kChineseRanks);
  if (popcount(rules.wild) > kMostWildRanks)
    throw RulesError("too_large", "{argument} may list at most {most} ranks", "wild",
                     kMostWildRanks);
  if (rules.decks == 1 && !rules.wild) return;
  rules.plays = Plays::kWild;
  if (const unsigned refused = rules.patterns & kSeveralKickers)
    throw RulesError("options_conflict", "with {}, {option} cannot have {}",
                     rules.wild ? "wild cards" : "two decks", "allow",
                     kPatternNames[countr_zero(refused)]);
}

void zheng_shang_you_options(const Rules& usual, Rules& rules, OptionReader& options) {
  options.number("players", rules.players, usual.players, {2, kMostPlayers});
  const int fewest_stacks = std::max(rules.players, usual.stacks);
  options.number("stacks", rules.stacks, fewest_stacks, {fewest_stacks, size(kDeck)});
  pattern_options(usual, rules, options);
  options.number("announce_below", rules.announce_below, usual.announce_below, {3, 5, 2});
  turn_options(usual, rules, options);
  team_option(rules, options);
  wild_options(usual, rules, options);
  options.flag("tribute", rules.tribute, usual.tribute);
  if (rules.tribute && !rules.play_on)
    throw RulesError("needs_option", "{argument} needs {option}=True", "tribute", "play_on");
}

void dou_dizhu_options(const Rules& usual, Rules& rules, OptionReader& options) {
  options.number("players", rules.players, usual.players, {2, kBidders});
  pattern_options(usual, rules, options);
  options.choice("stake", rules.stake_adds, usual.stake_adds, kStakes);
  options.flag("spring", rules.spring, usual.spring);
  options.choice("auction", rules.auction, usual.auction, kAuctions);
  turn_options(usual, rules, options);
}

void puke_options(const Rules& usual, Rules& rules, OptionReader& options) {
  options.number("players", rules.players, usual.players, {2, kMostPlayers});
  options.number("decks", rules.decks, rules.players <= 6 ? 2 : 3, {2, 3});
  if (const int threes = count(rules.deck(), 0); rules.players > threes)
    throw RulesError("too_few_decks",
                     "{decks} decks serve at most {most} players, since each needs a 3",
                     rules.decks, threes);
  options.choice("jokers", rules.jokers, usual.jokers, kJokerRules);
  options.flag("spare_threes", rules.spare_threes, usual.spare_threes);
  turn_options(usual, rules, options);
  team_option(rules, options);
}

void pao_de_kuai_options(const Rules& usual, Rules& rules, OptionReader& options) {
  options.number("players", rules.players, usual.players, {2, usual.stacks});
  int cards = hand_size(rules, 0);
  options.number("cards", cards, hand_size(usual, 0), {15, 16});
  rules.pack = cards == 15 ? Pack::kFifteenEach : Pack::kSixteenEach;
  options.flag("must_answer", rules.must_answer, usual.must_answer);
  options.flag("short_answers", rules.short_answers, usual.short_answers);
  options.flag("last_card", rules.last_card, usual.last_card);
  options.number("bomb_bonus", rules.bomb_bonus, usual.bomb_bonus, {0, 10, 5});
}

enum PresetIndex : std::uint8_t { kZhengShangYou, kDouDizhu, kPuke, kPaoDeKuai };

// The other names of each are in core/options.cpp.
constexpr std::array kPresets = {Preset{.name = "zhengshangyou",
                                        .usual = {.preset = kZhengShangYou,
                                                  .networks = kZhengShangYou,
                                                  .deal = DealRule::kStacks,
                                                  .payoff = Payoff::kPlaces,
                                                  .players = 3,
                                                  .stacks = 3,
                                                  .patterns = kBasicPatterns},
                                        .declare_options = zheng_shang_you_options},
                                 Preset{.name = "doudizhu",
                                        .usual = {.preset = kDouDizhu,
                                                  .networks = kDouDizhu,
                                                  .deal = DealRule::kLandlord,
                                                  .sides = Sides::kLandlordAlone,
                                                  .payoff = Payoff::kStake,
                                                  .players = 3,
                                                  .patterns = kEveryPattern,
                                                  .play_on = false},
                                        .declare_options = dou_dizhu_options,
                                        .has_rlcard_ids = true},
                                 Preset{.name = "puke",
                                        .usual = {.preset = kPuke,
                                                  .networks = kPuke,
                                                  .deal = DealRule::kWholeDeck,
                                                  .payoff = Payoff::kFirstOut,
                                                  .players = 5,
                                                  .decks = 2,
                                                  .patterns = bit(kSet)},
                                        .declare_options = puke_options},
                                 Preset{.name = "paodekuai",
                                        .usual = {.preset = kPaoDeKuai,
                                                  .networks = kPaoDeKuai,
                                                  .deal = DealRule::kStacks,
                                                  .payoff = Payoff::kCardsLeft,
                                                  .players = 3,
                                                  .stacks = 3,
                                                  .patterns = (kBasicPatterns - bit(kTrioSingle)) |
                                                              bit(kTrioTwo) | bit(kPlaneTwos),
                                                  .min_pair_chain = 2,
                                                  .announce_below = 2,
                                                  .play_on = false,
                                                  .pack = Pack::kSixteenEach,
                                                  .plays = Plays::kTwoKickers,
                                                  .must_answer = true,
                                                  .last_card = true,
                                                  .short_answers = true,
                                                  .bomb_bonus = 10,
                                                  .winner_leads = true},
                                        .declare_options = pao_de_kuai_options}};

}  // namespace

std::span<const Preset> presets() { return kPresets; }

std::string_view name_of(const Rules& rules) { return kPresets[rules.preset].name; }

Rules make_rules(std::string_view name, Options options) {
  const std::string_view game = find_game(name);
  const auto preset = std::ranges::find(kPresets, game, &Preset::name);
  if (preset == kPresets.end())
    throw RulesError("not_for_this_game", "{game} is not a climbing game", game);
  Rules rules = preset->usual;
  OptionReader reader(game, std::move(options));
  preset->declare_options(preset->usual, rules, reader);
  reader.refuse_unread();
  return rules;
}

std::vector<Setting> settings_of(const Rules& rules) {
  const Preset& preset = kPresets[rules.preset];
  Rules listed = rules;
  OptionReader reader;
  preset.declare_options(preset.usual, listed, reader);
  return std::move(reader).settings();
}

Description description_of(const Rules& rules) {
  Description game{.name = name_of(rules),
                   .family = "climbing",
                   .players = rules.players,
                   .decks = rules.decks,
                   .has_wild_cards = rules.wild != 0,
                   .hand_sizes_vary = hand_sizes_vary(rules),
                   .kitty = rules.deal == DealRule::kLandlord ? kLandlordExtra : 0,
                   .sides = sides_of(rules),
                   .has_matches = rules.has_auction(),
                   .has_landlord = rules.has_landlord(),
                   .has_stake = rules.has_stake(),
                   .has_places = rules.play_on,
                   .phases = {"dealing", "playing", "over"},
                   .options = settings_of(rules)};
  for (const char card : to_text(rules.deck())) game.deck.emplace_back(1, card);
  int held = 0;
  for (int seat = 0; seat < rules.players; ++seat) {
    held += game.hand_sizes.emplace_back(hand_size(rules, seat));
    if (!rules.role(seat).empty()) game.roles.emplace_back(rules.role(seat));
  }
  if (!game.hand_sizes_vary) game.undealt = size(rules.deck()) - held;
  if (rules.has_auction()) game.phases.insert(game.phases.begin() + 1, "bidding");
  if (rules.tribute) game.phases.insert(game.phases.begin() + 1, {"paying", "returning"});
  for (std::size_t index = 0; index < kObjectiveNames.size(); ++index)
    if (can_play_for(rules, static_cast<Objective>(index)))
      game.objectives.emplace_back(kObjectiveNames[index]);
  return game;
}

}  // namespace shangyou::climbing
