#include <doctest/doctest.h>

#include "guandan_cases.hpp"
#include "shangyou/guandan/solver/node.hpp"
#include "solver_comparison.hpp"

namespace shangyou::testing {

TEST_CASE("Guandan's solver agrees with the plain search") {
  compare_solver_with_plain_search<GuandanCases>(1500);
}

TEST_CASE("a hand's key keeps only the suits that a straight flush could need") {
  using namespace guandan;
  const Cards hand = parse_hand("3S 4S 5S 6S 7S 7D 9C 9H");
  const auto key_without = [&](const char* cards) { return HandKey(hand - parse_hand(cards), 0); };
  CHECK(HandKey(hand, 0).suited == parse_hand("3S 4S 5S 6S 7S"));
  CHECK(key_without("9C") == key_without("9H"));
  CHECK(key_without("7S") != key_without("7D"));
  CHECK(key_without("3S 7S") == key_without("3S 7D"));
}

TEST_CASE("Guandan's bots make legal moves, with any hand") {
  using namespace guandan;
  for (int index = 0; index < 12; ++index) {
    Random random(seed(), index);
    State state = deal({Rules::kRandomLevel}, random);
    if (index % 4 == 0) {  // one seat takes most of the cards
      for (const int seat : {1, 2, 3}) {
        const Cards kept = state.hands[seat] & faces_of(chain_ranks(3 * seat + 1, 3));
        state.hands[0] += std::exchange(state.hands[seat], kept) - kept;
      }
    }
    for (Recall recall(state); !state.is_over();) {
      const std::array moves = {
          guandan::Engine::greedy_move(state), guandan::Engine::beginner_move(state),
          guandan::Engine::expert_move(state, recall, nullptr), state.random_move(random)};
      for (const Move& move : moves) {
        INFO(GuandanCases::describe(state, {}), ": ", to_text(move));
        const auto read =
            find_move(state, state.hands[state.turn()], move.is_pass() ? Laid() : Laid(move));
        REQUIRE(read == move);
        CHECK(read->named == move.named);
      }
      const Move& move = moves[random.below(moves.size())];
      recall.note(state, move);
      state.play(move);
    }
  }
}

}  // namespace shangyou::testing
