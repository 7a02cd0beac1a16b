// Every call that can run long heeds its limit and polls, in positions from real play. Seconds here
// are work, not time: see work_clock.cpp.

#include <doctest/doctest.h>

#include <map>

#include "../cpp/draws.hpp"
#include "shangyou/climbing/bots/search.hpp"
#include "shangyou/climbing/engine.hpp"
#include "shangyou/climbing/fewest.hpp"
#include "shangyou/guandan/engine.hpp"
#include "shangyou/search/solver.hpp"
#include "shangyou/shengji/bots/search.hpp"
#include "shangyou/shengji/engine.hpp"
#include "shangyou/shengji/notation.hpp"

namespace shangyou::testing {
namespace {

constexpr double kLimit = 0.0002;
constexpr double kMostLate = 0.02, kLongestSilence = 0.004;
constexpr double kEachListed = 1e-6;  // what a move may cost beyond the limit, to be listed
constexpr std::uint64_t kMostListed = 100'000;

struct Worst {
  double late = 0, silence = 0;
};
std::map<std::string, Worst> worst;

// Runs call(poll), which may take `allowed`. A call with no limit is interrupted instead.
void watch(const char* name, double allowed, const std::function<void(const Poll&)>& call) {
  struct Interrupt {};
  const Stopwatch clock;
  double polled = 0, silence = 0;
  const auto note_silence = [&] {
    const double now = clock.seconds();
    silence = std::max(silence, now - std::exchange(polled, now));
  };
  const bool limited = allowed > 0;
  try {
    call([&] {
      note_silence();
      if (polled > (limited ? allowed + kMostLate : kLimit)) throw Interrupt{};
    });
  } catch (const Interrupt&) {
  }
  note_silence();
  INFO(std::string(name));
  CHECK(polled - allowed < kMostLate);
  CHECK(silence < kLongestSilence);
  worst[name] = {std::max(worst[name].late, polled - allowed),
                 std::max(worst[name].silence, silence)};
}

climbing::Goal goal_in(const climbing::State& state) {
  return climbing::Goal::of(state.rules, state.turn());
}
shengji::Goal goal_in(const shengji::State& state) { return shengji::Goal::of(state); }
guandan::Goal goal_in(const guandan::State& state) {
  return guandan::Goal::of(state.turn(), guandan::Objective::kPayoff);
}

auto advise(const climbing::View& view, const AdviceRequest& request, const Poll& poll) {
  return climbing::advise(
      view, view.finished ? climbing::Objective::kPlace : climbing::Objective::kWin, request, poll);
}

auto advise(const shengji::View& view, const AdviceRequest& request, const Poll& poll) {
  return shengji::advise(view, shengji::Objective::kPoints, request, poll);
}

auto advise(const guandan::View& view, const AdviceRequest& request, const Poll& poll) {
  return guandan::advise(view, guandan::Objective::kPayoff, request, poll);
}

template <class E>
void check_position(const typename E::State& state) {
  const typename E::View view(state, state.turn());
  const auto goal = goal_in(state);
  Random random(0);
  E::expert_move(E::deal(state.rules, random), {}, nullptr);  // a first choice reads the networks
  std::uint64_t moves = 0;
  watch("count_moves", kLimit, [&](const Poll&) { moves = state.count_moves(); });
  watch("advise", kLimit, [&](const Poll& poll) {
    CHECK(!advise(view, {.samples = {}, .limits = {.seconds = kLimit}}, poll).rows.empty());
  });
  watch("advise, with no limit", 0, [&](const Poll& poll) { advise(view, {}, poll); });
  watch("search", 0, [&](const Poll& poll) { search_move(view, {kMostEffort}, 0, poll); });
  watch("search, with a limit", kLimit,
        [&](const Poll& poll) { search_move(view, {kMostEffort, kLimit}, 0, poll); });
  watch("solve", 2 * kLimit, [&](const Poll& poll) {
    Solver<typename E::Prover> solver(state.rules, 1 << 24, 1);
    Budget budget({.seconds = kLimit});
    const Bounds score = solver.score(goal, state, budget, poll);
    Budget for_line({.seconds = kLimit});
    if (score.exact()) solver.line(goal, state, score.low, SIZE_MAX, for_line, poll);
  });
  const double listing = moves <= kMostListed ? kLimit + kEachListed * moves : 0;
  if (moves > 1'000'000) return;  // which the bindings refuse
  watch("move_values", listing, [&](const Poll& poll) {
    Budget budget({.seconds = kLimit});
    Solver<typename E::Prover>(state.rules, 1 << 24, 1).move_scores(goal, state, budget, poll);
  });
}

// Random leads are longer than greedy ones, and leave harder follows.
template <class E>
void sweep(const typename E::Rules& rules) {
  const std::uint64_t wanted = from_environment("SHANGYOU_POSITIONS", 250);
  for (std::uint64_t deal = 0, positions = 0; positions < wanted; ++deal) {
    Random random(seed(), deal);
    auto state = E::deal(rules, random);
    for (int made = 0; !state.is_over(); ++made) {
      if (random.one_in(state.count_moves() > 200 ? 2 : 24)) {
        INFO(name_of(rules), " for ", +rules.players, ", deal ", deal, ", after ", made, " moves");
        check_position<E>(state);
        ++positions;
      }
      state.play(random.one_in(4) ? state.random_move(random) : E::greedy_move(state));
    }
  }
}

Options table(std::int64_t players, std::int64_t decks = 0) {
  Options options{{"players", players}};
  if (decks) options.emplace_back("decks", decks);
  return options;
}

void check_tractor(Word seed, Word index, std::initializer_list<const char*> moves) {
  Random random(seed, index);
  shengji::State state = shengji::deal(shengji::make_rules("tractor"), random);
  for (const char* move : moves) {
    const shengji::Cards cards = shengji::parse_hand(state.order, move);
    check_move(state, state.hands[state.turn()], cards);
    state.play(cards);
  }
  check_position<shengji::Engine>(state);
}

}  // namespace

TEST_CASE("the clock counts the library's work") {
  const Stopwatch clock;
  const double idle = clock.seconds();
  climbing::make_rules("doudizhu");
  CHECK(idle < 1e-7);
  CHECK(clock.seconds() > 1e-6);
}

TEST_CASE("a follow that rules out most worlds") {
  check_tractor(0, 113, {"KH KH AH AH", "6H 6H 8H 8H"});
}

TEST_CASE("a follower with a great many moves") {
  check_tractor(2479, 0, {"3C 3C 4C 4C TC TC 2S 2S 2C 2C R"});
}

TEST_CASE("hands far larger than a deal's") {
  using namespace climbing;
  const Rules rules = make_rules("doudizhu", table(2));
  for (int index = 0; index < 40; ++index) {
    INFO("hand ", index);
    Random random(seed(), index);
    const State dealt = deal(make_rules("zhengshangyou", table(between(random, 3, 10))), random);
    const Hand large = kDeck - dealt.hands[0];
    watch("fewest_plays", 0, [&](const Poll& poll) { fewest_plays(rules, large, poll); });
    watch("solve a large hand", kLimit, [&](const Poll& poll) {
      const State state = make_state(rules, {.hands = {large, dealt.hands[0]}});
      Budget budget({.seconds = kLimit});
      Solver<climbing::Prover>(rules, 1 << 24, 1).score(goal_in(state), state, budget, poll);
    });
  }
}

TEST_CASE("the climbing games") {
  using climbing::make_rules;
  for (const auto& rules :
       {make_rules("doudizhu"), make_rules("doudizhu", table(2)), make_rules("zhengshangyou"),
        make_rules("zhengshangyou", table(7)), make_rules("puke"), make_rules("puke", table(2, 3)),
        make_rules("puke", table(10, 3)), make_rules("paodekuai"),
        make_rules("zhengshangyou", table(4, 2)),
        make_rules("zhengshangyou", {{"wild", std::vector<std::string>{"2", "B", "R"}}})})
    sweep<climbing::Engine>(rules);
}

TEST_CASE("Guandan") { sweep<guandan::Engine>({guandan::Rules::kRandomLevel}); }

TEST_CASE("Sheng Ji") {
  using shengji::make_rules;
  for (const auto& rules :
       {make_rules("shengji"), make_rules("tractor"), make_rules("tractor", table(4, 3)),
        make_rules("tractor", table(6, 3)), make_rules("shengji", table(6, 3))})
    sweep<shengji::Engine>(rules);
  for (const auto& [name, most] : worst)
    MESSAGE(name << ": at most " << most.late * 1e3 << " million blocks late, and "
                 << most.silence * 1e3 << " between polls");
}

}  // namespace shangyou::testing
