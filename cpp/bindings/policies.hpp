#pragma once

#include "convert.hpp"
#include "shangyou/sim/policy.hpp"

namespace shangyou::bindings {

bool names_random(std::string_view policy);

// A policy for each seat, from names and Python callables. Only a thread that holds the GIL may
// copy or destroy them. Defined for both engines' bridges.
template <class B>
std::vector<Policy<typename B::State>> as_policies(py::handle policies, int players);

}  // namespace shangyou::bindings
