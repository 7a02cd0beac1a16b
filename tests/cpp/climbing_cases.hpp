#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "draws.hpp"
#include "shangyou/climbing/position.hpp"
#include "shangyou/climbing/solver/prover.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::testing {

// Random rules, small positions and goals of the climbing games.
struct ClimbingCases {
  using Prover = climbing::Prover;
  using Rules = climbing::Rules;
  using State = climbing::State;
  using Goal = climbing::Goal;

  static Rules rules(Random& random) {
    Options options;
    const auto number = [&](const char* name, std::int64_t value) {
      options.emplace_back(name, value);
    };
    const auto word = [&](const char* name, std::initializer_list<const char*> words) {
      options.emplace_back(name, std::string(one_of(random, words)));
    };
    const auto flag = [&](const char* name) { options.emplace_back(name, random.one_in(2)); };

    const std::string game = one_of(random, {"zhengshangyou", "zhengshangyou", "zhengshangyou",
                                             "doudizhu", "doudizhu", "puke", "puke", "paodekuai"});
    if (game == "paodekuai") {
      number("players", between(random, 2, 3));
      for (const char* name : {"must_answer", "short_answers", "last_card"}) flag(name);
      return climbing::make_rules(game, options);
    }
    const int players = game == "doudizhu"  ? between(random, 2, 3)
                        : random.one_in(12) ? one_of(random, {6, 7, 8, 9, 10, 10, 10})
                                            : one_of(random, {2, 2, 2, 3, 3, 3, 4, 4, 5});
    number("players", players);
    flag("pass_locks");
    options.emplace_back("must_answer", random.one_in(6));
    if (players > 2 && players % 2 == 0 && random.one_in(2)) {
      options.emplace_back("teams", true);
      word("after_out", {"next_leads", "must_beat", "partner_leads"});
    } else {
      word("after_out", {"next_leads", "must_beat"});
    }
    const bool wild_plays = game == "zhengshangyou" && random.one_in(3);
    if (wild_plays) {
      number("decks", between(random, 1, 2));
      options.emplace_back("wild", one_of<Names>(random, {{}, {"B", "R"}, {"2", "B", "R"}, {"8"}}));
    }
    if (game != "doudizhu") options.emplace_back("play_on", !random.one_in(4));
    if (game == "doudizhu") {
      word("stake", {"double", "add"});
      flag("spring");
    }
    if (game == "puke") {
      number("decks", players > 8 ? 3 : between(random, 2, 3));
      word("jokers", {"ranked", "wild", "trump"});
      flag("spare_threes");
    } else if (!random.one_in(4)) {
      word("chain_top", {"A", "2"});
      number("min_straight", between(random, 2, 6));
      number("min_pair_chain", between(random, 2, 4));
      Names allow, ban, last_only;
      const int last_one_in = one_of(random, {2, 6, 1000, 1000});
      const int rarity = one_of(random, {2, 4, 12});
      for (int pattern = climbing::kPair; pattern <= climbing::kRocket; ++pattern)
        if (random.one_in(rarity))
          ban.emplace_back(climbing::kPatternNames[pattern]);
        else if (random.one_in(2) && !(wild_plays && climbing::kSeveralKickers >> pattern & 1))
          allow.emplace_back(climbing::kPatternNames[pattern]);
      std::ranges::copy_if(allow, std::back_inserter(last_only),
                           [&](const auto&) { return random.one_in(last_one_in); });
      options.emplace_back("last_only", last_only);
      word("kickers", {"strict", "distinct", "free"});
      options.emplace_back("allow", allow);
      options.emplace_back("ban", ban);
    }
    return climbing::make_rules(game, options);
  }

  // Unfinished: at a lead or some moves on, perhaps with seats out.
  static State position(const Rules& rules, Random& random) {
    State state = climbing::make_state(
        rules, {.hands = hands(rules, random), .turn = random.below(rules.players)});
    for (int moves = one_of(random, {0, 0, 0, 1, 1, 2, 3, 5, 9}); moves--;) {
      const State next = after(state, state.random_move(random));
      if (next.is_over()) break;
      state = next;
    }
    return state;
  }

  static std::vector<Goal> goals(const Rules& rules) {
    std::vector<Goal> goals;
    for (int seat = 0; seat < rules.players; ++seat) {
      goals.push_back(Goal::of(rules, seat));
      if (can_play_for(rules, climbing::Objective::kPlace))
        goals.push_back(Goal::of(rules, seat, climbing::Objective::kPlace));
      if (rules.has_stake() && seat < 2)
        goals.push_back(Goal::of(rules, seat, climbing::Objective::kPayoff));
    }
    return goals;
  }

  static std::string describe(const State& state, const Goal& goal) {
    const Rules& rules = state.rules;
    Names hands, patterns;
    for (int seat = 0; seat < state.players(); ++seat)
      hands.push_back(climbing::to_text(state.hands[seat]));
    for (int pattern = 0; pattern < climbing::kPatterns; ++pattern)
      if (rules.patterns >> pattern & 1) patterns.emplace_back(climbing::kPatternNames[pattern]);
    return concat(name_of(rules), " ", join(hands, ";"), " turn=", state.turn(),
                  " to_beat=", to_text(state.turns.top), " by=", +state.turns.by,
                  " locked=", state.turns.locked, " solo=", goal.solo,
                  " objective=", static_cast<int>(goal.objective), " spring=", rules.spring,
                  " pass_locks=", rules.pass_locks, " must_beat=", rules.must_beat,
                  " play_on=", rules.play_on, " decks=", +rules.decks,
                  " jokers=", static_cast<int>(rules.jokers), " spare_threes=", rules.spare_threes,
                  " chain_top=", +rules.chain_top, " min_straight=", +rules.min_straight,
                  " min_pair_chain=", +rules.min_pair_chain,
                  " kickers=", static_cast<int>(rules.kickers), " last_only=", rules.last_only,
                  " wild=", rules.wild, " sides=", static_cast<int>(rules.sides),
                  " must_answer=", rules.must_answer, " last_card=", rules.last_card,
                  " short_answers=", rules.short_answers, " patterns=", join(patterns, ","));
  }

 private:
  // Often from a few neighbouring ranks, so that bombs, chains and ties come up.
  static std::vector<climbing::Hand> hands(const Rules& rules, Random& random) {
    using namespace climbing;
    const int players = rules.players;
    // Wild cards make the plain search far wider.
    const int most = rules.wild ? 8 : players == 2 ? 18 : players == 3 ? 13 : 9;
    const int cards = players + between(random, 1, most);
    const int fewest_ranks = cards / 4 + (rules.pack == Pack::kWhole ? 2 : 5);
    const int width = between(random, fewest_ranks, random.one_in(2) ? fewest_ranks + 1 : kRanks);
    const Ranks ranks = run(only(between(random, 0, kRanks - width)), width) |
                        one_of<Ranks>(random, {0, 0, kJokers, kJokers | kThree});
    const Hand threes = rules.ends_on_three() ? kThree : 0;
    const Hand left = cards_of(rules.deck() - threes * players, ranks);
    std::vector<Hand> pool;
    for (int rank = 0; rank < kRanks; ++rank)
      pool.insert(pool.end(), count(left, rank), only(rank));
    random.shuffle(std::span(pool));
    if (threes) pool.insert(pool.begin(), players, threes);

    std::vector<Hand> hands(players);
    const bool even = random.one_in(2);
    for (int index = 0; index < std::min<int>(cards, pool.size()); ++index)
      hands[even || index < players ? index % players : random.below(players)] += pool[index];
    return hands;
  }
};

}  // namespace shangyou::testing
