#pragma once

#include "shangyou/search/strategy_builder.hpp"
#include "shangyou/shengji/facts.hpp"
#include "shangyou/shengji/solver/prover.hpp"

// These are compiled in the library, which is optimized further than the bindings.
extern template class shangyou::Strategy<shangyou::shengji::Goal>;
extern template class shangyou::StrategyBuilder<shangyou::shengji::Prover>;
