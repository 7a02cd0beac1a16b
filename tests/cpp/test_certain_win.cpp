#include <doctest/doctest.h>

#include "climbing_cases.hpp"
#include "shangyou/climbing/bots/certain_win.hpp"
#include "shangyou/climbing/solver/assumptions.hpp"
#include "shangyou/shengji/bots/certain_win.hpp"
#include "shangyou/shengji/engine.hpp"
#include "shengji_solver_cases.hpp"

namespace shangyou::testing {
namespace {

// Does the seat get out next by asking `certain_win` at each turn, whatever its opponents play? A
// partner passes when it may.
bool keeps_its_promise(const climbing::State& state, int seat, int finished) {
  if (state.finished > finished) return state.rules.same_side(seat, state.order[finished]);
  const auto after_move = [&](const climbing::Move& move) {
    return keeps_its_promise(after(state, move), seat, finished);
  };
  if (state.turn() == seat) {
    const auto move = certain_win(climbing::View(state, seat));
    return move && find_move(state, state.hands[seat], move->cards) && after_move(*move);
  }
  if (state.rules.same_side(seat, state.turn()) && !state.turns.leading()) return after_move({});
  return state.each_move(after_move);
}

// The most bombs in a run of plays that empties the hand, of which no opponent could answer any but
// the last; or -1.
int bombs_in_best_run(const climbing::View& view, climbing::Hand hand, const climbing::Move& top) {
  int longest = 0, best = -1;
  for (int seat = 0; seat < view.players(); ++seat)
    if (!view.rules.same_side(seat, view.seat)) longest = std::max<int>(longest, view.sizes[seat]);
  const auto too_long = [&](const climbing::Move& answer) {
    return climbing::size(answer.cards) > longest;
  };
  each_play(view.rules, hand, top, [&](const climbing::Move& move) {
    const int later = move.cards == hand ? 0
                      : each_play(view.rules.without_last_only(), view.unseen(), move, too_long)
                          ? bombs_in_best_run(view, hand - move.cards, {})
                          : -1;
    if (later >= 0) best = std::max(best, later + move.doubles_stake());
    return true;
  });
  return best;
}

// Is the round won however the rest is played?
bool always_wins(const shengji::State& state, int seat) {
  if (state.is_over()) return state.won(seat);
  return state.each_move([&](shengji::Move move) { return always_wins(after(state, move), seat); });
}

}  // namespace

TEST_CASE("a certain win is one, and no run of unbeatable plays is missed") {
  int found = 0;
  for (int round = 0; round < 4000; ++round) {
    INFO("round ", round);
    Random random(seed(), round);
    const auto rules = ClimbingCases::rules(random);
    const climbing::State state = ClimbingCases::position(rules, random);
    const climbing::View view(state, state.turn());
    const auto move = certain_win(view);
    if (!climbing::Shortcuts(rules).certain_wins) {
      REQUIRE(!move);
      continue;
    }
    const int bombs = bombs_in_best_run(view, view.hand, view.turns.top);
    REQUIRE((move || bombs < 0));
    if (!move) continue;
    ++found;
    REQUIRE(keeps_its_promise(state, view.seat, state.finished));
    if (rules.has_stake())
      CHECK(count_bombs(rules, view.hand - move->cards) + move->doubles_stake() >= bombs);
  }
  CHECK(found > 400);
}

TEST_CASE("a play that clinches a round wins it") {
  int found = 0;
  for (int round = 0; round < 3000; ++round) {
    INFO("round ", round);
    Random random(seed(), round);
    shengji::Rules rules = ShengJiSolverCases::rules(random);
    shengji::State state = shengji::deal(rules, random);
    while (state.hand_size > 2) state.play(state.random_move(random));
    for (int moves = random.below(rules.players); moves-- && !state.is_over();)
      state.play(state.random_move(random));
    if (state.is_over()) continue;
    state.points = 40 * rules.decks - 5 * between(random, 1, 6);
    const shengji::View view(state, state.turn());
    view.each_move([&](shengji::Move move) {
      if (!clinches(view, move)) return true;
      ++found;
      CHECK(always_wins(after(state, move), view.seat));
      CHECK(clinches(view, greedy_move(view)));
      CHECK(clinches(view, expert_move(view)));
      return true;
    });
  }
  CHECK(found > 30);
}

}  // namespace shangyou::testing
