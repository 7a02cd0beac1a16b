#pragma once

#include "convert.hpp"
#include "shangyou/sim/policy.hpp"

namespace shangyou::bindings {

// A policy for each seat, from names and Python callables. Only a thread that holds the GIL may
// copy or destroy them. Defined for every engine's bridge.
template <class B>
std::vector<Policy<typename B::State>> as_policies(py::handle policies,
                                                   const typename B::Rules& rules);

// One of them.
template <class B>
Policy<typename B::State> as_policy(py::handle policy, const typename B::Rules& rules);

}  // namespace shangyou::bindings
