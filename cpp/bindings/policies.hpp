#pragma once

#include "convert.hpp"
#include "gil.hpp"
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

// The expert, or the expert of a file. `what` is the argument's name.
template <class B>
Policy<typename B::State> as_scorer(py::handle name, const typename B::Rules& rules,
                                    const char* what) {
  auto policy = as_policy<B>(name, rules);
  if (policy.kind != policy.kExpert)
    throw Error(
        not_a_choice(what, std::string(py::str(name)), {"expert", "expert:FILE"}, " for scores"));
  return policy;
}

// From a sy.ArrayPolicy.
template <class B>
Policy<typename B::State> array_policy(py::handle policy, const typename B::Rules& rules);

// Where a Python policy is asked: about so many requests, of which this is the first.
struct Asker {
  const char* unit;
  std::uint64_t index;
  int seat;
  std::size_t requests = 1;

  Reason blamed(const Reason& reason) const;
  // What the function raises becomes an Error that names the place.
  Returned call(py::handle function, py::handle argument) const;
};

}  // namespace shangyou::bindings
