#pragma once

#include <span>
#include <string>
#include <vector>

#include "draws.hpp"
#include "shangyou/shengji/notation.hpp"
#include "shangyou/shengji/solver/prover.hpp"

namespace shangyou::testing {

// Random rules and small endings of Sheng Ji.
struct ShengJiSolverCases {
  using Prover = shengji::Prover;
  using Rules = shengji::Rules;
  using State = shengji::State;
  using Goal = shengji::Goal;

  static Rules rules(Random& random) {
    const auto word = [&](std::initializer_list<const char*> words) {
      return std::string(one_of(random, words));
    };
    const std::int64_t players = random.one_in(5) ? 6 : 4;
    return shengji::make_rules(
        "tractor", {{"players", players},
                    {"decks", std::int64_t{players == 6 ? between(random, 2, 3)
                                                        : one_of(random, {1, 2, 2, 2, 3, 3})}},
                    {"throws", !random.one_in(6)},
                    {"protect_triples", random.one_in(2)},
                    {"kitty_multiplier", word({"flat", "cards", "unit", "power"})},
                    {"tractor_follow", word({"pairs_only", "partial", "full"})},
                    {"throw_compare", word({"largest_unit", "highest_card"})}});
  }

  // Often from one or two suits and a few ranks, so that tractors, throws, ties and ruffs come up.
  // There are few orders, so that a warm table meets the same keys again.
  static State position(const Rules& rules, Random& random) {
    using namespace shengji;
    const Order order(one_of(random, {0, 0, kFive, 5, kTen, kKing, kAce}),
                      one_of(random, {kSpades, kSpades, kDiamonds, kNoTrump}));
    const int size = rules.players == 4 ? between(random, 2, 6) : between(random, 2, 4);
    std::vector<Faces> deck;
    while (std::ssize(deck) < rules.players * size + 2) {
      Faces faces = 0;
      for (int suit = 0; suit < kSuits; ++suit)
        faces |= random.one_in(2) ? order.suit_faces(suit) : 0;
      if (random.one_in(2)) faces &= random.next() | random.next() | kLevelFaces;
      if (random.one_in(3))
        faces &= ~(order.rank_faces(1) | order.rank_faces(2) | order.rank_faces(4) |
                   order.rank_faces(6));
      deck.clear();
      for (; faces; faces &= faces - 1) deck.insert(deck.end(), rules.decks, lowest_bit(faces));
    }
    random.shuffle(std::span(deck));
    Hands hands{};
    for (int card = 0; card < rules.players * size; ++card)
      hands[card % rules.players] += Cards::of(deck[card + 2]);
    const Cards kitty = random.one_in(2) ? Cards::of(deck[0]) + Cards::of(deck[1]) : Cards{};
    State state = State::start(rules, order, random.below(rules.players), hands, kitty);
    state.mover = random.below(rules.players);
    state.points = random.one_in(3) ? 0 : 5 * between(random, -2, 12 * rules.decks);
    for (int moves = one_of(random, {0, 0, 0, 1, 2, 3, 5}); moves--;) {
      std::vector<Move> legal;
      state.each_move([&](Move move) { return legal.push_back(move), true; });
      if (const State next = after(state, legal[random.below(legal.size())]); !next.is_over())
        state = next;
    }
    return state;
  }

  static std::vector<Goal> goals(const Rules& rules) {
    using enum shengji::Objective;
    return {{kPayoff, rules.decks, true}, {kWin, rules.decks, false}, {}};
  }

  static std::string describe(const State& state, const Goal& goal) {
    const Rules& rules = state.rules;
    Names hands, plays;
    for (int seat = 0; seat < state.players(); ++seat) {
      hands.push_back(to_text(state.order, state.hands[seat]));
      plays.push_back(to_text(state.order, state.plays[seat]));
    }
    return concat(join(hands, ";"), " plays=", join(plays, ";"), " turn=", state.turn(),
                  " dealer=", +state.dealer, " level=", state.order.level(),
                  " trump=", state.order.trump(), " kitty=", to_text(state.order, state.kitty),
                  " points=", state.points, " objective=", static_cast<int>(goal.objective),
                  " throws=", rules.throws,
                  " kitty_multiplier=", static_cast<int>(rules.kitty_multiplier),
                  " tractor_follow=", static_cast<int>(rules.tractor_follow),
                  " throw_compare=", static_cast<int>(rules.throw_compare));
  }
};

}  // namespace shangyou::testing
