// The worked examples in the comments of the climbing proofs. Each is put to its shortcut, and to
// the plain search.

#include "shangyou/climbing/bots/certain_win.hpp"
#include "shangyou/climbing/position.hpp"
#include "shangyou/climbing/solver/closed_gaps.hpp"
#include "shangyou/climbing/solver/prover.hpp"
#include "shangyou/climbing/solver/stake.hpp"
#include "shangyou/climbing/solver/subteams.hpp"
#include "solver_comparison.hpp"

namespace shangyou::climbing {
namespace {

// Seat 0 is the solo.
template <int N = 2>
struct Example {
  Example(const char* game, std::array<const char*, N> hands, std::uint8_t turn = 0)
      : rules(make_rules(game, {{"players", std::int64_t{N}}})) {
    std::ranges::transform(hands, node.hands.begin(), [](auto text) { return parse_hand(text); });
    state = make_state(rules, {.hands = {node.hands.begin(), node.hands.end()}, .turn = turn});
    node.turns = state.turns;
  }

  int value(Objective objective = Objective::kWin) const {
    return testing::affordable_plain_value(Goal::of(rules, 0, objective), state).value();
  }
  Move move(const char* cards) const { return read_move(state, node.mover(), parse_hand(cards)); }
  bool surely_wins() { return mover_surely_wins(rules, node, caches.decompositions); }

  Rules rules;
  Shortcuts shortcuts{rules};
  Caches caches{rules, shortcuts, 1 << 16};
  State state;
  Node<N> node{.hands = {}, .turns = {}, .outs_to_lose = 1};
};

TEST_CASE("example: sure wins") {
  Example<> patterns("doudizhu", {"392", "6QK"}), sets("puke", {"34462R", "399K"});
  CHECK((patterns.surely_wins() && patterns.value() == 1));
  CHECK((sets.surely_wins() && sets.value() == 1));
  CHECK(!Example<>("doudizhu", {"392", "K"}).surely_wins());
  CHECK(!Example<>("puke", {"3446R", "399K"}).surely_wins());
}

TEST_CASE("example: traps") {
  for (const auto& [hand, lost] : {std::pair{"4799", true}, {"499", false}}) {
    Example<> at("doudizhu", {hand, "5A"});
    const Traps traps(at.rules, at.shortcuts, at.node, at.caches.decompositions);
    CHECK((traps.catches(at.move("4")) && traps.catches(at.move("9"))));
    CHECK(!traps.catches(at.move("99")));
    CHECK(traps.leave_no_way_out(at.rules, at.node, at.caches.hand_keys) == lost);
    CHECK(at.value() == !lost);
  }
}

TEST_CASE("example: guards") {
  const Example<> guarded("puke", {"3558", "34699"});
  CHECK((settled_by_guards(guarded.rules, guarded.node) == false && guarded.value() == 0));
  Example<> open("puke", {"3558", "34677"});
  CHECK(!is_guarded(open.rules, open.node, 0));
  open.state.play(open.move("55"));
  CHECK(open.value() == 1);
}

TEST_CASE("example: dominated moves") {
  const Example<> at("doudizhu", {"47K", "9A"}), reply("doudizhu", {"47K", "9A"}, 1);
  const Ranks free = at.caches.hand_keys.free(at.node.mover());
  const DominatedMoves dominated(at.rules, at.node, free);
  CHECK(dominated.includes(at.move("7")));
  CHECK((!dominated.includes(at.move("4")) && !dominated.includes(at.move("K"))));
  CHECK((refuted_with(at.rules, at.node.mover(), free, at.move("4"), reply.move("A")) &
         parse_hand("K")) != 0);
  CHECK(at.value() == 0);
}

TEST_CASE("example: deferred discards") {
  Example<> at("doudizhu", {"QK", "469A"}, 1);
  at.node.widening = Widening::on(true, 0);
  std::vector<Candidate<Play>> moves;
  list_legal_moves({at.rules, at.node.mover()}, moves);
  CHECK(defer_discards(at.rules, at.node, std::span(moves)) == 2);
  at.node.play(at.rules, moves[0].move);
  CHECK(at.node.to_beat().rank == lowest_rank(parse_hand("9")));
  CHECK((at.node.hands[1] == parse_hand("469A") && at.node.cards_left(1) == 3));
}

TEST_CASE("example: subteams") {
  const Example<3> whole("zhengshangyou", {"45", "6", "3789"});
  const Example<> duel("zhengshangyou", {"45", "6"});
  CHECK(without_seats(whole.rules, whole.node, seat_bit(2))->turns == duel.node.turns);
  CHECK((duel.value() == 0 && whole.value() == 0));
}

TEST_CASE("example: the table") {
  for (const unsigned withheld : {0u, unsigned{kPassingIsFree}}) {
    TranspositionTable table(1 << 20, false);
    // What the table knew, before it is told the answer.
    const auto known = [&](const char* solo, const char* other, bool wins) {
      const Example<> at("doudizhu", {solo, other});
      CHECK(at.value() == wins);
      HandKeys keys(at.rules, Shortcuts(at.rules, withheld), 1 << 16);
      TableEntry<2> entry;
      entry.describe(at.node, keys, table);
      const std::optional<bool> found = entry.find(table);
      CHECK(found.value_or(wins) == wins);
      if (!found) entry.store(table, {}, wins);
      return found.has_value();
    };
    CHECK(!known("49K", "6Q", true));
    CHECK(known("49K", "6Q", true));
    CHECK(known("382", "5J", true) == !withheld);
    CHECK(known("6KA", "6Q", true) == !withheld);
    CHECK(!known("49Q", "6Q", false));
    CHECK(known("45J", "6Q", false) == !withheld);
  }
}

TEST_CASE("example: closed gaps") {
  const auto closed = [](const char* first, const char* second) {
    std::array hands = {parse_hand(first), parse_hand(second)};
    close_gaps(hands, Rules{}.chainable());
    return to_text(hands[0]) + " " + to_text(hands[1]);
  };
  CHECK(closed("59K", "7Q") == "357 46");
  CHECK(closed("59", "Q") == "35 6");
}

TEST_CASE("example: the stake") {
  const Example<> at("doudizhu", {"33334", "56"});
  CHECK(at.value(Objective::kPayoff) == 2);
  Prover prover(at.rules, 1 << 20, 1);
  const Goal goal = Goal::of(at.rules, 0, Objective::kPayoff);
  Budget budget;
  CHECK(!prover.reaches(goal, at.state, 2, budget, {}));
  CHECK(budget.nodes() == 1);
  CHECK(prover.reaches(goal, at.state, 1, budget, {}));
}

TEST_CASE("example: certain wins") {
  const Example<> cut("doudizhu", {"39R", "6QK"}), ending("doudizhu", {"5K", "34A"});
  CHECK((certain_win(View(cut.state, 0)).has_value() && cut.value() == 1));
  CHECK((certain_win(View(ending.state, 0)) == ending.move("5") && ending.value() == 1));
}

}  // namespace
}  // namespace shangyou::climbing
