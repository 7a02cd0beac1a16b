// Random text and random facts must be refused with an Error, or give a value that survives being
// described and rebuilt. The sanitizers catch the rest. SHANGYOU_FUZZ sets the number of trials.

#include <doctest/doctest.h>

#include <algorithm>

#include "draws.hpp"
#include "shangyou/climbing/position.hpp"
#include "shangyou/core/cards.hpp"
#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/notation.hpp"
#include "shangyou/shengji/position.hpp"

namespace shangyou::testing {
namespace {

// Runs `trial` many times. Some trials must be accepted and some refused, or little was tested.
template <class Trial>
void fuzz(Trial trial) {
  const std::uint64_t trials = from_environment("SHANGYOU_FUZZ", 5'000);
  std::uint64_t refused = 0;
  for (std::uint64_t index = 0; index < trials; ++index) {
    CAPTURE(index);
    Random random(seed(), index);
    try {
      trial(random);
    } catch (const Error&) {
      ++refused;
    }
  }
  CHECK(refused > trials / 50);
  CHECK(trials - refused > trials / 50);
}

// Fails the test if `check` throws, where `fuzz` would count a refusal.
template <class Check>
void accepted(Check check) {
  try {
    check();
  } catch (const Error& error) {
    FAIL(std::string(error.what()));
  }
}

std::string random_text(Random& random) {
  const bool suited = random.one_in(2);
  std::string text;
  for (int cards = between(random, 0, random.one_in(100) ? 2000 : 8); cards--;) {
    text += one_of(random, {"2", "3", "7", "10", "0", "t", "J", "q", "Ｋ", "A", "１０"});
    if (suited) text += one_of(random, {"S", "h", "Ｄ", "c", "♦", "♥\uFE0F", "方块"});
    text += one_of(random, {"", "", " ", ",", "，", "、", "\u00A0", " B ", "大王", "\uFEFF"});
  }
  while (random.one_in(2)) {  // by bytes, so the UTF-8 may break
    const std::size_t at = random.below(text.size() + 1);
    if (random.one_in(3))
      text.erase(at, between(random, 1, 4));
    else if (random.one_in(2))
      text.insert(at, 1, static_cast<char>(random.below(256)));
    else
      text.insert(at, one_of(random, {"♠",  "梅花", " BJ ", "D",   "1",  "pass", "\xEF\xBC",
                                      "🂡",  "X",    "LJ",   " HJ", "SJ", "-",    "+",
                                      "对", "3个",  "王炸", "\t",  "'",  ":"}));
  }
  return random.one_in(10) ? '[' + text + ']' : text;
}

// Mostly from 0 to `most`.
std::int64_t random_number(Random& random, int most) {
  if (!random.one_in(25)) return between(random, 0, most);
  return one_of<std::int64_t>(random, {-1, most + 1, 32, 64, 256, 1LL << 32, INT64_MIN, INT64_MAX});
}

std::vector<std::int64_t> random_seats(Random& random, int players) {
  std::vector<std::int64_t> seats;
  while (random.one_in(5)) seats.push_back(random_number(random, players - 1));
  return seats;
}

// Mostly `usual`.
int random_count(Random& random, int usual) {
  return random.one_in(30) ? between(random, 0, 45) : usual;
}

climbing::Rules random_climbing_rules(Random& random) {
  const std::string name = one_of(random, {"zhengshangyou", "doudizhu", "puke"});
  return climbing::make_rules(
      name, {{"players", random_number(random, name == "doudizhu" ? 3 : 10)},
             {"pass_locks", random.one_in(2)},
             {"after_out", std::string(random.one_in(2) ? "must_beat" : "next_leads")}});
}

climbing::Position random_position(Random& random, const climbing::Rules& rules) {
  const auto cards = [&](int count) {
    std::string text;
    for (count = random_count(random, count); count--;)
      text += {kRankLetters[random.below(kRankLetters.size())], ' '};
    return climbing::parse_hand(text);
  };
  climbing::Position position;
  for (int seats = random_count(random, rules.players); seats--;) {
    const climbing::Hand hand = cards(between(random, 0, 4));
    position.hands.push_back(hand && rules.ends_on_three() ? hand | climbing::only(0) : hand);
  }
  position.turn = random_number(random, rules.players - 1);
  if (random.one_in(2)) position.to_beat = cards(random.one_in(5) ? 2 : 1);
  if (random.one_in(4)) position.by = random_number(random, rules.players - 1);
  position.passed = random_seats(random, rules.players);
  if (random.one_in(8)) position.finish_order = random_seats(random, rules.players);
  if (random.one_in(4)) position.bombs = random_number(random, 14);
  if (random.one_in(4)) position.played = cards(3);
  if (random.one_in(10)) position.shown = cards(1);
  return position;
}

shengji::Position random_position(Random& random, const shengji::Rules& rules) {
  shengji::Position position;
  position.order = {between(random, 0, shengji::kAce), between(random, 0, shengji::kNoTrump)};
  const int suits = between(random, 1, 4), size = between(random, 0, 4);
  const auto cards = [&](int count) {
    std::string text;
    for (count = random_count(random, count); count--;)
      if (random.one_in(30))
        text += one_of(random, {"B ", "R "});
      else
        text +=
            {kRankLetters[random.below(shengji::kRanks)], kSuitLetters[random.below(suits)], ' '};
    return shengji::parse_hand(position.order, text);
  };
  const int players = rules.players, width = random.one_in(4) ? 2 : 1;
  const int turn = between(random, 0, players - 1);
  const int plays = random_count(random, random.one_in(2) ? between(random, 0, players - 1) : 0);
  for (int play = 0; play < plays; ++play) position.trick.push_back(cards(width));
  for (int seat = 0, seats = random_count(random, players); seat < seats; ++seat) {
    const bool has_played = (turn + 45 * players - seat - 1) % players < plays;
    position.hands.push_back(cards(size + (plays && !has_played ? width : 0)));
  }
  position.turn = random.one_in(10) ? random_number(random, players - 1) : turn;
  position.dealer = random_number(random, players - 1);
  if (random.one_in(3)) position.kitty = cards(2);
  if (random.one_in(3)) position.points = random.one_in(2) ? 35 : random_number(random, 5);
  if (random.one_in(5)) position.played = cards(2);
  if (random.one_in(10))
    for (const shengji::Cards hand : position.hands)
      position.shown.push_back(random.one_in(5) ? cards(1) : hand);
  while (random.one_in(5))
    position.lacks.push_back({random_number(random, players - 1),
                              between(random, 0, shengji::kTrumps), random_number(random, 3)});
  position.revoked = random_seats(random, players);
  return position;
}

// The position's state plays to its end, and every state on the way can be rebuilt.
template <class Rules>
void check_position(Random& random, const Rules& rules) {
  auto state = make_state(rules, random_position(random, rules));
  accepted([&] {
    for (; !state.is_over(); state.play(state.random_move(random)))
      REQUIRE(make_state(rules, describe(state)) == state);
    REQUIRE(make_state(rules, describe(state)).is_over());
  });
}

TEST_CASE("fuzz: climbing cards") {
  fuzz([](Random& random) {
    const climbing::Hand hand = climbing::parse_hand(random_text(random));
    accepted([&] { REQUIRE(climbing::parse_hand(climbing::to_text(hand)) == hand); });
  });
}

TEST_CASE("fuzz: Sheng Ji cards") {
  fuzz([](Random& random) {
    const shengji::Order order(between(random, 0, shengji::kAce), between(random, 0, 4));
    const shengji::Cards cards = parse_hand(order, random_text(random));
    accepted([&] { REQUIRE(parse_hand(order, to_text(order, cards)) == cards); });
  });
}

TEST_CASE("fuzz: a move among other texts") {
  fuzz([](Random& random) {
    const climbing::Rules rules = climbing::make_rules(one_of(random, {"doudizhu", "puke"}));
    Notation notation = notation_of(rules);
    notation.note(one_of(random, {"45", "4S", "S4", "3D", "X", "LJ", "R", "pass"}));
    const climbing::Hand cards =
        parse_play(notation, random_text(random), rules, rules.deck()).cards;
    accepted([&] { REQUIRE(climbing::parse_hand(notation, climbing::to_text(cards)) == cards); });
  });
}

TEST_CASE("fuzz: levels, trumps and passes") {
  fuzz([](Random& random) {
    const std::string text = random_text(random);
    if (means_pass(text)) REQUIRE_THROWS_AS(parse_cards(text), NotationError);
    if (random.one_in(2)) {
      const int level = shengji::parse_level(text);
      REQUIRE(kRankLetters.substr(0, shengji::kRanks).at(level) == parse_cards(text).at(0).rank);
    } else {
      const int trump = shengji::parse_trump(text);
      REQUIRE((trump >= 0 && trump <= shengji::kNoTrump));
    }
  });
}

TEST_CASE("fuzz: climbing positions") {
  fuzz([](Random& random) { check_position(random, random_climbing_rules(random)); });
}

TEST_CASE("fuzz: Sheng Ji positions") {
  fuzz([](Random& random) {
    check_position(random,
                   shengji::make_rules(one_of(random, {"shengji", "tractor"}),
                                       {{"players", one_of<std::int64_t>(random, {4, 4, 6})},
                                        {"decks", one_of<std::int64_t>(random, {2, 3})}}));
  });
}

}  // namespace
}  // namespace shangyou::testing
