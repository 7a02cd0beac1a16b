#pragma once

#include "shangyou/guandan/facts.hpp"
#include "shangyou/guandan/solver/prover.hpp"
#include "shangyou/search/strategy_builder.hpp"

// These are compiled in the library, which is optimized further than the bindings.
extern template class shangyou::Strategy<shangyou::guandan::Goal>;
extern template class shangyou::StrategyBuilder<shangyou::guandan::Prover>;
