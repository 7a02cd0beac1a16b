#include "shangyou/climbing/bots/specialities.hpp"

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

void sometimes_add_house_rules(Rules& rules, Random& random, int one_in) {
  if (!random.one_in(one_in)) return;
  rules.pass_locks = random.one_in(3);
  rules.must_beat = random.one_in(3);
  if (rules.plays_sets()) {
    rules.jokers = static_cast<Jokers>(random.below(3));
    rules.spare_threes = !random.one_in(3);
  } else {
    vary_patterns(rules, random);
  }
}

void draw_stacks(Rules& rules, Random& random) {
  rules.stacks = std::max<int>(rules.players, 3) + random.one_in(20);
  rules.play_on = !random.one_in(4);
}

void make_teams(Rules& rules, Random& random) {
  rules.sides = Sides::kTeams;
  rules.partner_leads = random.one_in(2);
  rules.must_beat |= rules.partner_leads;
}

void draw_two_hands(Rules& rules, Random& random) {
  rules.players = 2;
  draw_stacks(rules, random);
  sometimes_add_house_rules(rules, random, 4);
}

// Two hands are among them, for the sake of files that users train and then play at any table.
void draw_each_alone(Rules& rules, Random& random) {
  rules.players =
      random.one_in(12) ? 5 + random.below(6) : one_of(random, {2, 2, 3, 3, 3, 3, 4, 4});
  draw_stacks(rules, random);
  sometimes_add_house_rules(rules, random, 3);
}

// With teams, wild cards, two decks or forced answers.
void draw_wild_or_teams(Rules& rules, Random& random) {
  constexpr unsigned kBothJokers = bit(kSmallJoker) | bit(kBigJoker);
  const bool teams = random.one_in(3);
  rules.players = teams ? one_of(random, {4, 4, 4, 6}) : one_of(random, {2, 3, 3, 3, 4, 4, 5, 6});
  draw_stacks(rules, random);
  sometimes_add_house_rules(rules, random, 3);
  if (teams) make_teams(rules, random);
  do {
    rules.must_answer = random.one_in(6);
    rules.decks = 1 + random.one_in(4);
    rules.wild = one_of(
        random, {0, 0, 0, 0, 0, kBothJokers, kBothJokers, kBothJokers | bit(kTwo), bit(kTwo)});
    if (random.one_in(20)) rules.wild = bit(random.below(kRanks));
  } while (!teams && !rules.must_answer && rules.decks == 1 && !rules.wild);
  if (rules.decks == 1 && !rules.wild) return;
  rules.plays = Plays::kWild;
  rules.patterns &= ~kSeveralKickers;
}

void draw_landlord(Rules& rules, Random& random) {
  rules.players = random.one_in(20) ? 2 : 3;
  sometimes_add_house_rules(rules, random, 8);
}

void draw_sets(Rules& rules, Random& random) {
  rules.players = random.one_in(2)   ? 5
                  : random.one_in(4) ? 2 + random.below(9)
                                     : one_of(random, {3, 4, 4, 6});
  rules.decks = rules.players > 6 || random.one_in(12) ? 3 : 2;
  rules.play_on = random.one_in(6);  // the later places pay nothing, and take long
  sometimes_add_house_rules(rules, random, 3);
}

// Forced answers make Puke another game, in which the usual networks play no better than greedy.
void draw_forced_sets(Rules& rules, Random& random) {
  draw_sets(rules, random);
  rules.must_answer = true;
  if (rules.players > 2 && rules.players % 2 == 0 && random.one_in(2)) make_teams(rules, random);
}

void draw_two_kickers(Rules& rules, Random& random) {
  rules.players = random.one_in(4) ? 2 : 3;
  if (random.one_in(5)) rules.pack = Pack::kFifteenEach;
  rules.must_answer = !random.one_in(8);
  rules.short_answers = !random.one_in(8);
  rules.last_card = !random.one_in(8);
}

constexpr Hyperparameters kPlan{.batch = 1024,
                                .actor_rate = 2e-3f,
                                .critic_rate = 2e-3f,
                                .first_entropy = 0.08f,
                                .last_entropy = 0.02f,
                                .lambda = 0.6f,
                                .explore_one_in = 10};

// Larger batches and a smaller bonus for entropy gain a point with two hands, and none in Dou
// Dizhu or Pao De Kuai.
constexpr Hyperparameters kFinerPlan = [] {
  Hyperparameters plan = kPlan;
  plan.batches_joined = 4;
  plan.last_entropy /= 2;
  return plan;
}();

// Deals that are played on for the later places are the longest, so they have a shorter shortlist.
constexpr float kBolderChance = 0.04f;

enum SpecialityIndex {
  kTwoHands,
  kEachAlone,
  kWildOrTeams,
  kLandlord,
  kSets,
  kForcedSets,
  kTwoKickers
};

constexpr Speciality kSpecialities[] = {{"zhengshangyou_two", draw_two_hands, kFinerPlan},
                                        {"zhengshangyou", draw_each_alone, kPlan, kBolderChance},
                                        {"zhengshangyou_wild", draw_wild_or_teams, kPlan},
                                        {"doudizhu", draw_landlord, kPlan},
                                        {"puke", draw_sets, kPlan},
                                        {"puke_forced", draw_forced_sets, kPlan},
                                        {"paodekuai", draw_two_kickers, kPlan}};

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

std::span<const Speciality> specialities() { return kSpecialities; }

const Speciality& speciality_of(const Rules& rules) {
  if (rules.plays_sets()) return kSpecialities[rules.must_answer ? kForcedSets : kSets];
  if (rules.has_landlord()) return kSpecialities[kLandlord];
  if (rules.plays == Plays::kTwoKickers) return kSpecialities[kTwoKickers];
  if (!rules.has_plain_moves() || rules.has_teams()) return kSpecialities[kWildOrTeams];
  return kSpecialities[rules.players == 2 ? kTwoHands : kEachAlone];
}

Rules mixed_rules(const Rules& game, Random& random) {
  Rules rules = presets()[game.networks].usual;
  speciality_of(game).draw_table(rules, random);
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
