#include <doctest/doctest.h>

#include "climbing_cases.hpp"
#include "shangyou/climbing/engine.hpp"
#include "shangyou/shengji/engine.hpp"
#include "shengji_solver_cases.hpp"

namespace shangyou::testing {
namespace {

bool is_allowed(const climbing::State& state, const climbing::Move& move) {
  const auto found = find_move(state, state.hands[state.turn()], move.cards);
  return found && found->pattern == move.pattern;
}

bool is_allowed(const shengji::State& state, shengji::Cards move) {
  return is_legal(state, state.hands[state.turn()], move);
}

// The expert's moves, with a random one played now and then.
template <class E>
std::vector<typename E::State::Move> expert_moves(typename E::State state, Random random) {
  std::vector<typename E::State::Move> moves;
  for (typename E::Recall recall(state); !state.is_over();) {
    moves.push_back(E::expert_move(state, recall, nullptr));
    REQUIRE(is_allowed(state, moves.back()));
    const auto move = random.one_in(5) ? state.random_move(random) : moves.back();
    recall.note(state, move);
    state.play(move);
  }
  return moves;
}

template <class E, class Cases>
void check_kernels(int rounds) {
  for (int round = 0; round < rounds; ++round) {
    INFO("round ", round);
    Random random(seed(), round);
    const auto rules = Cases::rules(random);
    const auto start = round % 2 ? E::deal(rules, random) : Cases::position(rules, random);
    net::use_kernel("portable");
    const auto expected = expert_moves<E>(start, random);
    for (const std::string_view name : net::kernel_names()) {
      net::use_kernel(name);
      CHECK(expert_moves<E>(start, random) == expected);
    }
  }
  net::use_kernel(net::kernel_names().front());
}

template <class E, class Cases>
void check_beliefs(int rounds) {
  for (int round = 0; round < rounds; ++round) {
    INFO("round ", round);
    Random random(seed(), round);
    const auto rules = Cases::rules(random);
    auto state = round % 2 ? E::deal(rules, random) : Cases::position(rules, random);
    for (MemoryOf<E> memory(state); !state.is_over();) {
      if (random.one_in(8)) {
        const auto view = memory.view(state, random.below(rules.players));
        std::optional<typename E::State> expected;
        for (const std::string_view name : net::kernel_names()) {
          net::use_kernel(name);
          Random same = random;
          const auto world = E::believed_worlds(view, nullptr)->draw(same, {});
          CHECK(typename E::View(world, view.seat) == view);
          CHECK(world == expected.value_or(world));
          expected = world;
        }
      }
      const auto move = random.one_in(2) ? state.random_move(random) : E::beginner_move(state);
      REQUIRE(is_allowed(state, move));
      memory.note(state, move);
      state.play(move);
    }
  }
  net::use_kernel(net::kernel_names().front());
}

}  // namespace

TEST_CASE("the expert's moves are legal under any rules, and the same with every kernel") {
  check_kernels<climbing::Engine, ClimbingCases>(100);
  check_kernels<shengji::Engine, ShengJiSolverCases>(30);
}

TEST_CASE("believed worlds give the view under any rules, and are the same with every kernel") {
  check_beliefs<climbing::Engine, ClimbingCases>(40);
  check_beliefs<shengji::Engine, ShengJiSolverCases>(12);
}

TEST_CASE("a trainer resumes exactly, and refuses damaged bytes") {
  const auto check = [](const auto& rules, bool afresh) {
    const TrainingRun run{.seed = seed(), .deals = 1000, .afresh = afresh};
    const auto whole = make_trainer(rules, run), resumed = make_trainer(rules, run);
    whole->learn_batch();  // of play, and then of the belief
    whole->learn_batch();
    const std::string saved = whole->save(), before = whole->weights();
    resumed->restore(saved);
    whole->learn_batch();
    resumed->learn_batch();
    CHECK(whole->deals_done() == resumed->deals_done());
    CHECK((whole->weights() == resumed->weights()));
    CHECK((whole->weights() != before));
    CHECK_NOTHROW(load_weights(rules, before));
    CHECK_THROWS_AS(load_weights(rules, before.substr(0, before.size() - 1)), Error);
    CHECK_THROWS_AS(resumed->restore(saved.substr(1)), Error);
  };
  check(climbing::make_rules("doudizhu"), false);
  check(climbing::make_rules("puke"), true);
  check(shengji::make_rules("tractor"), true);
}

}  // namespace shangyou::testing
