#pragma once

#include "convert.hpp"
#include "shangyou/search/strategy.hpp"

namespace shangyou::bindings {

// (kind, seat, subject, number, is_true)
py::tuple wrap_condition(const Condition& condition);

// (root, nodes), where a node lists its branches as (defences, conditions, seat, move, then).
py::tuple wrap_tree(const StrategyTree& tree);

}  // namespace shangyou::bindings
