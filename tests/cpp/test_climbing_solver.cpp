#include "climbing_cases.hpp"
#include "shangyou/climbing/solver/assumptions.hpp"
#include "solver_comparison.hpp"

namespace shangyou::testing {

TEST_CASE("the climbing solver agrees with the plain search") {
  compare_solver_with_plain_search<ClimbingCases>(5'000);
}

TEST_CASE("with assumptions withheld, the climbing solver agrees with the plain search") {
  compare_without_assumptions<ClimbingCases>(250, climbing::kEveryAssumption);
}

TEST_CASE("the climbing proofs assume nothing of rules that they do not know") {
  using namespace climbing;
  for (const Preset& preset : presets()) {
    Rules rules = preset.usual;
    CHECK(Shortcuts(rules).relative_ranks == !rules.must_answer);
    rules.sides = static_cast<Sides>(99);
    CHECK(assumptions_of(rules) == 0);
    rules = preset.usual;
    rules.patterns |= bit(15);
    CHECK(assumptions_of(rules) == 0);
  }
  Rules two_decks = make_rules("zhengshangyou");
  two_decks.decks = 2;
  const Shortcuts shortcuts(two_decks);
  CHECK((shortcuts.nodes && !shortcuts.relative_ranks && !shortcuts.sure_wins));
}

}  // namespace shangyou::testing
