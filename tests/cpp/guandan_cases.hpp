#pragma once

#include <string>
#include <vector>

#include "draws.hpp"
#include "shangyou/guandan/engine.hpp"

namespace shangyou::testing {

// Random positions of Guandan; see compare_solver_with_plain_search.
struct GuandanCases {
  using Prover = guandan::Prover;

  static guandan::Rules rules(Random&) { return {}; }

  // The cards are of a few ranks and suits, and the wild ones. One hand is long enough for chains
  // and straight flushes, and the others are short enough for the plain search.
  static guandan::State position(const guandan::Rules& rules, Random& random) {
    using namespace guandan;
    Position position{.hands = std::vector<Cards>(kPlayers), .level = between(random, 0, kAce)};
    const Ranks ranks = chain_ranks(between(random, 5, kAce), between(random, 5, 7));
    const Faces one_suit = ranks << random.below(kSuits) | wild_face(position.level);
    const int longest = random.below(kPlayers);
    Cards left = kDeck;
    for (int step = 0; step < kPlayers; ++step) {
      Cards& hand = position.hands[(longest + step) % kPlayers];
      const int cards = step ? between(random, step != 1, 3) : between(random, 3, 7);
      while (hand.size() < cards) {
        const Faces face = face_at(random.below(kFaces)) & left.faces();
        const bool wanted =
            face & one_suit || random.one_in(face & faces_of(ranks | kJokers) ? 6 : 60);
        if (!wanted || (!step && hand.faces() & face && !random.one_in(4))) continue;
        hand += Cards::of(face);
        left -= Cards::of(face);
      }
    }
    do position.seating.turn = random.below(kPlayers);
    while (!position.hands[position.seating.turn]);
    return make_state(rules, position);
  }

  static std::vector<guandan::Goal> goals(const guandan::Rules&) {
    using enum guandan::Objective;
    return {{0, kWin}, {1, kPayoff}, {1, kWin}};
  }

  static std::string describe(const guandan::State& state, const guandan::Goal& goal) {
    std::string text =
        concat("level ", kRankLetters[state.level], ", side ", goal.side, " for the ",
               guandan::kObjectiveNames[static_cast<int>(goal.objective)], ", turn ", state.turn(),
               " on ", to_text(state.turns.top), " by ", +state.turns.by);
    for (const Cards hand : state.hands) text += "; " + guandan::to_text(hand);
    return text;
  }
};

}  // namespace shangyou::testing
