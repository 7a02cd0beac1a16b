#include "climbing_cases.hpp"
#include "solver_comparison.hpp"

namespace shangyou::testing {

TEST_CASE("the climbing solver agrees with the plain search") {
  compare_solver_with_plain_search<ClimbingCases>(5'000);
}

}  // namespace shangyou::testing
