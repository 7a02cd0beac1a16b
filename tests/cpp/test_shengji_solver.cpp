#include "shengji_solver_cases.hpp"
#include "solver_comparison.hpp"

namespace shangyou::testing {

TEST_CASE("the Sheng Ji solver agrees with the plain search") {
  compare_solver_with_plain_search<ShengJiSolverCases>(3'000);
}

}  // namespace shangyou::testing
