// The worked examples in the comments of Sheng Ji's proofs.

#include "shangyou/shengji/bots/certain_win.hpp"
#include "shangyou/shengji/notation.hpp"
#include "shangyou/shengji/solver/problem.hpp"
#include "shangyou/shengji/solver/prover.hpp"
#include "solver_comparison.hpp"

namespace shangyou::shengji {
namespace {

const Order kOrder(0, kSpades);

Cards cards(const char* text) { return parse_hand(kOrder, text); }

// Seat 0 is the dealer, and leads.
struct Example {
  Example(std::array<const char*, 4> texts, const char* kitty = "") {
    Hands hands{};
    for (int seat = 0; seat < 4; ++seat) {
      node.hands[seat] = hands[seat] = cards(texts[seat]);
      node.left += round.fives(hands[seat]);
    }
    round.kitty = round.fives(cards(kitty));
    state = State::start(round.rules, kOrder, 0, hands, cards(kitty));
  }

  int value() const { return testing::affordable_plain_value(Goal::of(state), state).value(); }
  int value_after(const char* move) const {
    return testing::affordable_plain_value(Goal::of(state), after(state, cards(move))).value();
  }

  Round round{make_rules("tractor"), kOrder};
  Node<4> node{};
  State state;
};

TEST_CASE("example: twins") {
  const Example at({"3H 4H 9H", "6H 5D 6D", "7D 8D 9D", "5C 6C 7C"});
  const Twins twins(at.round, at.node, kAllFaces);
  CHECK((twins.skips(cards("4H")) && !twins.skips(cards("3H")) && !twins.skips(cards("9H"))));
  CHECK(at.value_after("4H") == at.value_after("3H"));
}

TEST_CASE("example: small cards are refuted together") {
  const Round round{make_rules("tractor"), kOrder};
  for (const auto& [marks, nine_too] : {std::pair{"AH", true}, {"8H AH", false}}) {
    std::array<Candidate<Cards>, 2> later = {{{cards("7H"), 0}, {cards("9H"), 0}}};
    refute_equivalent(round, cards("3H 7H 9H"), cards("3H"), cards(marks).faces(), later);
    CHECK(later[0].priority == Candidate<Cards>::kRefuted);
    CHECK((later[1].priority == Candidate<Cards>::kRefuted) == nine_too);
  }
}

TEST_CASE("example: bounds on the kitty") {
  Example at({"R 3S 4H", "4S 5H 6D", "7H 7D 7C", "5S 8D 9C"}, "TD");
  at.node.need = 3;  // 15 points
  Faces marks = 0;
  CHECK(settled_by_kitty(at.round, at.node, marks) == false);
  CHECK((marks == cards("R").faces() && at.value() <= 10));
}

TEST_CASE("example: the last two tricks") {
  // One trump ruffs either heart alone, but not the two together.
  Example thrown({"AH KH", "3S 4D", "3C 4C", "5C 6C"}),
      single({"AH 3H", "KH 4H", "3C 4C", "5C 6C"});
  for (Example* at : {&thrown, &single}) {
    at->node.need = 1;
    Faces marks = 0;
    CHECK(play_last_two_tricks(at->round, at->node, marks) == (at == &single));
    CHECK((at->value() > 0) == (at == &single));
  }
}

TEST_CASE("example: partition search") {
  const Example first({"AH AD AC", "3H 5D 3C", "4H 6D 4C", "6H 7D 6C"});
  const Example swapped({"AH AD AC", "4H 5D 3C", "3H 6D 4C", "6H 7D 6C"});
  CHECK((first.value() == 0 && swapped.value() == 0));
  Prover prover(first.round.rules, 1 << 20, 1);
  Budget searched, looked_up;
  CHECK(!prover.reaches(Goal::of(first.state), first.state, 1, searched, {}));
  CHECK(!prover.reaches(Goal::of(swapped.state), swapped.state, 1, looked_up, {}));
  CHECK((searched.nodes() > 1 && looked_up.nodes() == 1));
}

TEST_CASE("example: a play that clinches") {
  Example at({"QH 3D", "4H 4D", "6H 6D", "KH 3H"});
  at.state.points = 75;
  for (const char* play : {"QH", "4H", "6H"}) at.state.play(cards(play));
  const View view(at.state, 3);
  CHECK((clinches(view, cards("KH")) && !clinches(view, cards("3H"))));
  CHECK(at.value_after("KH") >= 80);
}

}  // namespace
}  // namespace shangyou::shengji
