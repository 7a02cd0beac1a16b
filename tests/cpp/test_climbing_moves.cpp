#include <doctest/doctest.h>

#include <set>

#include "climbing_cases.hpp"
#include "shangyou/climbing/deal.hpp"
#include "shangyou/climbing/state.hpp"

namespace shangyou::climbing {
namespace {

// Checks that listing, counting, `can_beat` and drawing tell one story. Returns the number of
// plays.
std::size_t checked_plays(const Rules& rules, Hand hand, const Move& top, Random& random,
                          int draws) {
  // Only wild cards let the same cards be several moves.
  const auto key = [&](const Move& move) {
    return std::pair(move.cards, rules.wild ? 16 * move.pattern + move.rank : 0);
  };
  std::set<std::pair<Hand, int>> plays;
  bool sound = true;
  each_play(rules, hand, top, [&](const Move& move) {
    sound = move.cards && contains(hand, move.cards) && plays.insert(key(move)).second;
    if (rules.plays == Plays::kPlain || plays.size() % 16 != 1) return sound;
    return sound &= nth_special_move({rules, hand, top}, plays.size() - 1) == move &&
                    special_reading(rules, parse_play(Notation(), to_text(move), rules, hand), top,
                                    move.cards == hand) == move;
  });
  CAPTURE(to_text(hand));
  CAPTURE(to_text(top));
  REQUIRE(sound);
  REQUIRE(count_plays(rules, hand, top) == plays.size());
  if (!top.is_pass()) REQUIRE(can_beat(rules, hand, top) == !plays.empty());
  while (draws--) {
    const Move move = rules.has_plain_moves() ? random_move(rules, hand, top, random)
                                              : random_special_move({rules, hand, top}, random);
    REQUIRE((move.is_pass() ? may_pass(rules, hand, top) : plays.contains(key(move))));
  }
  return plays.size();
}

TEST_CASE("the whole deck has every lead") {
  Random random(testing::seed());
  CHECK(checked_plays(make_rules("zhengshangyou"), kDeck, {}, random, 1'000) == 314);
  CHECK(checked_plays(make_rules("doudizhu"), kDeck, {}, random, 100) == 27'495);
  const Rules loosest = make_rules("doudizhu", {{"chain_top", std::string("2")},
                                                {"min_straight", std::int64_t{2}},
                                                {"min_pair_chain", std::int64_t{2}}});
  CHECK(checked_plays(loosest, kDeck, {}, random, 100) > 27'495);
}

TEST_CASE("a Puke hand of three whole decks overflows nothing") {
  Random random(testing::seed());
  for (const std::string jokers : {"ranked", "wild", "trump"}) {
    const Rules rules = make_rules("puke", {{"decks", std::int64_t{3}}, {"jokers", jokers}});
    // 16 choices of jokers, with 1 to 12 of a rank (but not every 3); or 15 of jokers alone.
    CHECK(checked_plays(rules, rules.deck(), {}, random, 10'000) == 16 * (13 * 12 - 1) + 15);
    each_play(rules, rules.deck(), {}, [&](const Move& lead) {
      checked_plays(rules, rules.deck() - lead.cards, lead, random, 2);
      return true;
    });
  }
}

TEST_CASE("moves are listed, counted and drawn alike throughout random deals") {
  for (int index = 0; index < 1'000; ++index) {
    Random random(testing::seed(), index);
    CAPTURE(index);
    State state = deal(testing::ClimbingCases::rules(random), random);
    if (std::ranges::any_of(state.hands,
                            [&](Hand hand) { return count_plays(state.rules, hand, {}) > 5'000; }))
      continue;
    while (!state.is_over()) {
      const std::size_t plays =
          checked_plays(state.rules, state.hands[state.turn()], state.turns.top, random, 2);
      std::uint64_t listed = 0;
      state.each_move([&](const Move&) { return ++listed > 0; });
      if (!state.turns.single_must_be_highest())
        REQUIRE(listed ==
                plays + may_pass(state.rules, state.hands[state.turn()], state.turns.top));
      REQUIRE(state.count_moves() == listed);
      state.play(state.random_move(random));
    }
    REQUIRE(state.count_moves() == 0);
  }
}

TEST_CASE("the fast random playout makes the moves of the plain loop") {
  for (int index = 0; index < 6'000; ++index) {
    Random random(testing::seed(), index);
    CAPTURE(index);
    const Rules rules = index % 3 ? testing::ClimbingCases::rules(random)
                                  : make_rules(index % 2 ? "doudizhu" : "zhengshangyou");
    State plain = deal(rules, random), fast = plain;
    Random fast_random = random;
    int length = 0;
    for (; !plain.is_over(); ++length) plain.play(plain.random_move(random));
    plain.shown = 0;
    REQUIRE(play_randomly(fast, fast_random) == length);
    REQUIRE(fast == plain);
    REQUIRE(fast_random.next() == random.next());
  }
}

}  // namespace
}  // namespace shangyou::climbing
