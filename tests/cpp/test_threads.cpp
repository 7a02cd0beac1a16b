#include <doctest/doctest.h>

#include "climbing_cases.hpp"
#include "guandan_cases.hpp"
#include "shangyou/core/parallel.hpp"
#include "shangyou/search/solver.hpp"
#include "shengji_solver_cases.hpp"

namespace shangyou::testing {
namespace {

// Enough nodes that a search starts its threads, and few enough to run under a sanitizer.
constexpr std::uint64_t kFewestNodes = 8'000, kMostNodes = 40'000;

// Random play from full hands passes through every size of position.
climbing::State full_hands(const climbing::Rules& rules, Random& random) {
  using namespace climbing;
  const Hand threes = rules.ends_on_three() ? kThree : 0;
  std::vector<Hand> deck, hands(rules.players, threes);
  for (int rank = 0; rank < kRanks; ++rank)
    deck.insert(deck.end(), count(rules.deck() - threes * rules.players, rank), only(rank));
  random.shuffle(std::span(deck));
  // A large hand with wild cards has thousands of moves at every node.
  const int cards = rules.plays == Plays::kWild ? std::min(48, 11 * rules.players) : 48;
  for (int card = 0; card < cards; ++card) hands[card % rules.players] += deck[card];
  return make_state(rules, {.hands = hands, .turn = 0});
}

shengji::State full_hands(const shengji::Rules& rules, Random& random) {
  using namespace shengji;
  std::vector<Faces> deck;
  for (Faces faces = kAllFaces; faces; faces &= faces - 1)
    deck.insert(deck.end(), rules.decks, lowest_bit(faces));
  random.shuffle(std::span(deck));
  Hands hands{};
  for (int card = 0; card < 36; ++card) hands[card % rules.players] += Cards::of(deck[card]);
  const Order order(between(random, 0, kAce), between(random, 0, kNoTrump));
  return State::start(rules, order, random.below(rules.players), hands, {});
}

guandan::State full_hands(const guandan::Rules& rules, Random& random) {
  return *guandan::Studies::endgame(guandan::deal(rules, random), 7, random);
}

template <class Cases>
void compare_threads_with_one(std::uint64_t usual_positions) {
  using Search = Solver<typename Cases::Prover>;
  const std::uint64_t wanted = from_environment("SHANGYOU_POSITIONS", usual_positions);
  std::uint64_t positions = 0, cut_short = 0;
  for (std::uint64_t round = 0; positions < wanted; ++round) {
    Random random(seed(), round);
    const auto rules = Cases::rules(random);
    const auto goals = Cases::goals(rules);
    const auto goal = goals[random.below(goals.size())];
    for (auto state = full_hands(rules, random); !goal.decided(state);) {
      Budget alone({.nodes = kMostNodes});
      const Bounds expected = Search(rules, 1 << 24, 1).score(goal, state, alone);
      if (!expected.exact()) {
        for (int moves = rules.players; moves-- && !state.is_over();)
          state.play(state.random_move(random));
        continue;
      }
      if (alone.nodes() < kFewestNodes) break;
      ++positions;
      for (const int threads : {2, 3}) {
        INFO(Cases::describe(state, goal), "; round ", round, ", threads ", threads);
        Search solver(rules, one_of<std::size_t>(random, {1 << 19, 1 << 24}), threads);
        // A limit that falls mid-search must give true bounds, and leave the table sound.
        const std::uint64_t limit = alone.nodes() / 2;
        Budget scant({.nodes = limit}), ample;
        const Bounds rough = solver.score(goal, state, scant);
        cut_short += !rough.exact();
        CHECK(scant.nodes() <= limit);
        CHECK(rough.low <= expected.low);
        CHECK(rough.high >= expected.high);
        CHECK(solver.score(goal, state, ample) == expected);
        CHECK(Search(rules, 1 << 24, threads).score(goal, state, ample) == expected);
      }
      break;
    }
  }
  MESSAGE("compared " << positions << " positions; " << cut_short << " searches were cut short");
  CHECK(cut_short > 0);
}

}  // namespace

TEST_SUITE("threads") {
  TEST_CASE("climbing threads agree with one") { compare_threads_with_one<ClimbingCases>(16); }
  TEST_CASE("Sheng Ji threads agree with one") { compare_threads_with_one<ShengJiSolverCases>(16); }
  TEST_CASE("Guandan threads agree with one") { compare_threads_with_one<GuandanCases>(6); }

  TEST_CASE("a crew does each share of each job once, and goes on after a failure") {
    constexpr int kWorkers = 4, kJobs = 2'000;
    Crew crew(kWorkers);
    std::vector<int> done(kWorkers);
    for (int job = 1; job <= kJobs; ++job) {
      crew.run({}, [&](int worker, const Poll&) { ++done[worker]; });
      REQUIRE(done == std::vector(kWorkers, job));
      const auto fail = [&](int worker, const Poll&) {
        if (worker == job / 100 % kWorkers) throw std::range_error("from a share");
      };
      if (job % 100 == 0) CHECK_THROWS_AS(crew.run({}, fail), std::range_error);
    }
  }
}

}  // namespace shangyou::testing
