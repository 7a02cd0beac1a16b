#pragma once

#include "policies.hpp"
#include "shangyou/sim/playout.hpp"

namespace shangyou::bindings {

inline constexpr std::int64_t kMostDeals = std::int64_t{1} << 48;

// With no columns yet.
Run run_of(py::handle first, py::handle deals, py::handle threads);

// Runs `work`, and gives ({column: array}, {column: [{value: count} for each cell]}).
py::tuple collect(Run& run, bool keep_arrays, py::handle watch,
                  const std::function<std::vector<Tally>(const Poll&)>& work);

}  // namespace shangyou::bindings
