#include "shangyou/climbing/bots/model.hpp"

#include "shangyou/climbing/deal.hpp"

namespace shangyou::climbing {
namespace {

int one_of(Random& random, std::initializer_list<int> choices) {
  return choices.begin()[random.below(choices.size())];
}

void vary_patterns(Rules& rules, Random& random) {
  const int rarity = one_of(random, {2, 6, 6});
  if (rules.patterns != kEveryPattern && random.one_in(4)) rules.patterns = kEveryPattern;
  for (int pattern = kPair; pattern <= kRocket; ++pattern)
    if (random.one_in(pattern == kPair ? 30 : rules.allows(Pattern(pattern)) ? 2 * rarity : rarity))
      rules.patterns ^= bit(pattern);
  if (random.one_in(4)) rules.chain_top = kTwo;
  rules.min_straight = one_of(random, {3, 4, 5, 5, 5, 5, 5, 6});
  rules.min_pair_chain = one_of(random, {2, 2, 3, 3, 3, 3, 3, 4});
}

// The tables at which a preset's networks are trained.
struct TrainingMix {
  std::string_view preset;
  int house_rules_one_in;
  void (*draw_table)(Rules& rules, Random& random);
};

constexpr TrainingMix kTrainingMixes[] = {
    {"zhengshangyou", 3,
     [](Rules& rules, Random& random) {
       rules.players =
           random.one_in(12) ? 5 + random.below(6) : one_of(random, {2, 2, 3, 3, 3, 3, 4, 4});
       rules.stacks = std::max<int>(rules.players, 3) + random.one_in(20);
       rules.play_on = !random.one_in(4);
     }},
    {"doudizhu", 8,
     [](Rules& rules, Random& random) { rules.players = random.one_in(20) ? 2 : 3; }},
    {"puke", 3, [](Rules& rules, Random& random) {
       rules.players = random.one_in(2)   ? 5
                       : random.one_in(4) ? 2 + random.below(9)
                                          : one_of(random, {3, 4, 4, 6});
       rules.decks = rules.players > 6 || random.one_in(12) ? 3 : 2;
       rules.play_on = random.one_in(6);  // the later places pay nothing, and take long
     }}};

constexpr int kBombRichOneIn = 32;

// One seat trades its cards of other ranks for the rest of a few ranks that it holds.
void gather_bombs(State& state, Random& random) {
  const auto any_of = [&](Ranks ranks) { return nth_rank(ranks, random.below(popcount(ranks))); };
  Hand& taker = state.hands[random.below(state.players())];
  for (int bombs = 1 + random.below(3); bombs; --bombs) {
    const Ranks wanted = any_of(ranks_in(taker) & ~kJokers);
    for (Hand& giver : state.hands)
      while (&giver != &taker && cards_of(giver, wanted)) {
        const Ranks spare = ranks_in(taker) & ~at_least(taker, 4) & ~wanted;
        const Hand trade = spare ? wanted - any_of(spare) : 0;
        if (!trade) break;
        taker += trade;
        giver -= trade;
      }
  }
  state.shown -= without(state.shown, state.hands[0]);
}

}  // namespace

Decompositions& PatternFeatures::decompositions_for(const Rules& rules) {
  // Training changes the rules at every deal, so the usual chains have a cache of their own.
  constexpr std::size_t kBytes = 1 << 17;
  static constexpr Rules kUsual{.patterns = kEveryPattern};
  const auto key_of = [](const Rules& game) {
    return std::array<int, 3>{game.chain_top, game.allows(kStraight) * game.min_straight,
                              game.allows(kPairChain) * game.min_pair_chain};
  };
  thread_local Decompositions usual(kUsual, kBytes), other(kUsual, kBytes);
  thread_local auto other_key = key_of(kUsual);
  if (key_of(rules) == key_of(kUsual)) return usual;
  if (std::exchange(other_key, key_of(rules)) != key_of(rules))
    other = Decompositions(rules, kBytes);
  return other;
}

Rules mixed_rules(const Rules& game, Random& random) {
  const Preset& preset = presets()[game.networks];
  const TrainingMix& mix = *std::ranges::find(kTrainingMixes, preset.name, &TrainingMix::preset);
  Rules rules = preset.usual;
  mix.draw_table(rules, random);
  if (!random.one_in(mix.house_rules_one_in)) return rules;
  rules.pass_locks = random.one_in(3);
  rules.must_beat = random.one_in(3);
  if (rules.plays_sets()) {
    rules.jokers = static_cast<Jokers>(random.below(3));
    rules.spare_threes = !random.one_in(3);
  } else {
    vary_patterns(rules, random);
  }
  return rules;
}

World training_deal(const Rules& rules, Random& random) {
  World world{deal(rules, random)};
  // Hands with several bombs decide much of the payoff, but are too rare to learn from.
  if (rules.has_stake() && random.one_in(kBombRichOneIn)) gather_bombs(world, random);
  world.recall.known = !random.one_in(6);
  // In a puzzle the cards that were not dealt are known to be gone.
  if (world.players() == 2 && random.one_in(4))
    world.played = world.rules.deck() - world.hands[0] - world.hands[1];
  return world;
}

}  // namespace shangyou::climbing
