#include "shangyou/shengji/solver/assumptions.hpp"
#include "shengji_solver_cases.hpp"
#include "solver_comparison.hpp"

namespace shangyou::testing {

TEST_CASE("the Sheng Ji solver agrees with the plain search") {
  compare_solver_with_plain_search<ShengJiSolverCases>(3'000);
}

TEST_CASE("with assumptions withheld, the Sheng Ji solver agrees with the plain search") {
  compare_without_assumptions<ShengJiSolverCases>(150, shengji::kEveryAssumption);
}

TEST_CASE("the Sheng Ji proofs assume nothing of rules that they do not know") {
  using namespace shengji;
  Rules rules = make_rules("tractor");
  CHECK(assumptions_of(rules) == kEveryAssumption);
  rules.tractor_follow = static_cast<TractorFollow>(99);
  CHECK(assumptions_of(rules) == 0);
}

}  // namespace shangyou::testing
