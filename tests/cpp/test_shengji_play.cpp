#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <vector>

#include "draws.hpp"
#include "shangyou/shengji/notation.hpp"
#include "shangyou/shengji/position.hpp"
#include "shangyou/shengji/state.hpp"
#include "shengji_subsets.hpp"

namespace shangyou::shengji {
namespace {

using testing::between;
using testing::one_of;

// A round dealt from a few neighbouring faces, often by the pair, so that tractors are common.
State crowded_round(Random& random, int most_cards) {
  Rules rules;
  rules.players = one_of(random, {4, 4, 6});
  rules.decks = between(random, rules.players == 6 ? 2 : 1, 3);
  rules.tractor_follow = static_cast<TractorFollow>(between(random, 0, 2));
  rules.throw_compare = static_cast<ThrowCompare>(between(random, 0, 1));
  rules.throws = !random.one_in(8);
  rules.failed_throw_penalty = rules.throws ? 5 : 0;
  const Order order(between(random, 0, kAce), between(random, 0, kNoTrump));
  const int size =
      between(random, 1, std::min(most_cards, kDeckSize * rules.decks / rules.players));
  Cards left = Cards::of(kAllFaces, rules.decks);
  Hands hands{};
  for (int seat = 0; seat < rules.players; ++seat) {
    const Faces near = ~Word{0} << between(random, 40, 50);
    for (Cards& hand = hands[seat]; hand.size() < size;) {
      const Faces face = random_face(left.faces() & (left & near ? near : kAllFaces), random);
      const Cards taken =
          Cards::of(face, std::min({between(random, 1, 3), left.copies(face), size - hand.size()}));
      hand += taken;
      left -= taken;
    }
  }
  return State::start(rules, order, between(random, 0, rules.players - 1), hands, {});
}

std::vector<Faces> spelled(Cards cards) {
  std::vector<Faces> faces;
  for (; cards; cards -= Cards::of(faces.back())) faces.push_back(lowest_bit(cards.faces()));
  return faces;
}

std::vector<Cards> listed(const State& state) {
  std::vector<Cards> moves;
  state.each_move([&](Cards move) { return moves.push_back(move), true; });
  return moves;
}

std::vector<Cards> filtered(const State& state) {
  const Cards hand = state.hands[state.turn()];
  std::vector<Cards> moves = subsets(hand);
  std::erase_if(moves, [&](Cards cards) {
    return !is_legal(state, hand, cards) ||
           (state.leading() && really_led(state.rivals(), cards) != cards);
  });
  std::ranges::sort(moves, {}, [&](Cards cards) {
    return std::pair(state.leading() && is_throw(state.order, cards), spelled(cards));
  });
  return moves;
}

// Long leads more often than a uniform choice gives them.
Cards lively_move(const State& state, const std::vector<Cards>& moves, Random& random) {
  Cards best = moves[random.below(moves.size())];
  for (int tries = state.leading() ? between(random, 0, 6) : 0; tries; --tries)
    if (const Cards other = moves[random.below(moves.size())]; other.size() > best.size())
      best = other;
  return best;
}

TEST_CASE("arithmetic on cards agrees with each face's count") {
  for (int held = 0; held <= 3; ++held)
    for (int other = 0; other <= 3; ++other) {
      const auto of = [](int copies) { return Cards::of(kAllFaces, copies); };
      CHECK(of(held).size() == 54 * held);
      CHECK(of(held).contains(of(other)) == (held >= other));
      CHECK(of(held).without(of(other)) == of(std::max(held - other, 0)));
      CHECK(of(held).united(of(other)) == of(std::max(held, other)));
      if (held + other <= 3) CHECK(of(held) + of(other) == of(held + other));
    }
}

TEST_CASE("every order places each face once, with its points and its neighbours") {
  for (int level = 0; level < kRanks; ++level)
    for (int trump = 0; trump <= kNoTrump; ++trump) {
      const Order order(level, trump);
      REQUIRE(order.from_deck(bit(kDeckSize) - 1) == kAllFaces);
      for (int card = 0; card < kDeckSize; ++card) {
        const Faces face = order.from_deck(bit(card));
        const int rank = card < 52 ? card % kRanks : -1;
        REQUIRE(order.to_deck(face) == bit(card));
        REQUIRE(parse_hand(order, to_text(order, Cards::of(face))) == Cards::of(face));
        REQUIRE(order.points(Cards::of(face)) ==
                5 * (rank == kFive) + 10 * (rank == kTen || rank == kKing));
        REQUIRE(bool(face & order.trumps()) ==
                (rank < 0 || rank == level || card / kRanks == trump));
        Faces next = 0;
        for (Faces left = order.suit_faces(order.suit_of(face)); left; left &= left - 1)
          if (order.step(lowest_bit(left)) == order.step(face) + 1) next |= lowest_bit(left);
        REQUIRE(order.next(face) == next);
      }
    }
}

TEST_CASE("Sheng Ji moves are the legal subsets of the hand, however they are reached") {
  Random random(testing::seed());
  int throws = 0, owed_tractors = 0;
  for (int round = 0; round < 1'500; ++round)
    for (State state = crowded_round(random, 13); !state.is_over();) {
      const std::vector<Cards> moves = listed(state);
      REQUIRE(moves == filtered(state));
      REQUIRE(state.count_moves() == moves.size());
      REQUIRE(std::ranges::count(moves, state.random_move(random)) == 1);
      REQUIRE(make_state(state.rules, describe(state)) == state);

      const auto last = moves.begin() + random.below(moves.size());
      std::vector<Cards> later;
      state.each_move_after(*last, [&](Cards move) { return later.push_back(move), true; });
      REQUIRE(later == std::vector(last + 1, moves.end()));

      const Cards hand = state.hands[state.turn()];
      throws += state.leading() && is_throw(state.order, moves.back());
      owed_tractors += !state.leading() && state.follows(hand).duty.tractor_count;
      state.play(lively_move(state, moves, random));
    }
  CHECK(throws > 500);
  CHECK(owed_tractors > 20);
}

TEST_CASE("public facts stay true through failed throws and revokes") {
  Random random(testing::seed());
  int revokes = 0, failures = 0;
  for (int round = 0; round < 1'500; ++round)
    for (State state = crowded_round(random, 14); !state.is_over();) {
      const Cards hand = state.hands[state.turn()];
      const Choices any{
          hand, state.leading() ? between(random, 1, hand.size()) : int{state.trick.shape.size}};
      const Cards cards = any.draw(any.count(), random);
      if (is_legal(state, hand, cards)) {
        failures += state.leading() && really_led(state.rivals(), cards) != cards;
        state.play(cards);
      } else if (state.leading()) {
        state.play(state.random_move(random));
      } else {
        ++revokes;
        state.revoke(cards);
      }
      // `make_state` refuses shown cards and lacks that the hands contradict.
      REQUIRE(make_state(state.rules, describe(state)) == state);
    }
  CHECK(revokes > 500);
  CHECK(failures > 200);
}

TEST_CASE("random Sheng Ji moves are uniform") {
  Random random(testing::seed());
  double excess = 0, freedom = 0;  // of one pooled chi-squared test
  for (int round = 0; round < 200; ++round)
    for (State state = crowded_round(random, 12); !state.is_over();) {
      const std::vector<Cards> moves = listed(state);
      const double options =
          state.leading() ? count_units(state.order, state.hands[state.turn()]) : moves.size();
      constexpr double kEach = 50;
      std::map<std::pair<Word, Word>, int> seen;
      for (int draw = 0; draw < kEach * options; ++draw) {
        const Cards move = state.random_move(random);
        ++seen[{move.low, move.high}];
      }
      REQUIRE(seen.size() == options);
      for (const auto& [move, times] : seen) excess += (times - kEach) * (times - kEach) / kEach;
      excess -= options - 1;
      freedom += options - 1;
      state.play(lively_move(state, moves, random));
    }
  CHECK(excess * excess < 25 * 2 * freedom);
}

TEST_CASE("the fast random round makes the moves of the plain one") {
  Random random(testing::seed());
  for (int round = 0; round < 2'000; ++round) {
    State plain = crowded_round(random, 25);
    for (int plays = between(random, 0, 3); plays; --plays) plain.play(plain.random_move(random));
    State fast = plain;
    Random same = random;
    int length = 0;
    for (; !plain.is_over(); ++length) plain.play(plain.random_move(random));
    REQUIRE(play_randomly(fast, same) == length);
    fast.lacking = plain.lacking;
    REQUIRE(fast == plain);
    REQUIRE(same.next() == random.next());
  }
}

}  // namespace
}  // namespace shangyou::shengji
