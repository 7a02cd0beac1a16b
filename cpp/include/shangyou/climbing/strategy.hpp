#pragma once

#include "shangyou/climbing/facts.hpp"
#include "shangyou/climbing/solver/prover.hpp"
#include "shangyou/search/strategy_builder.hpp"

// These are compiled in the library, which is optimized further than the bindings.
extern template class shangyou::Strategy<shangyou::climbing::Goal>;
extern template class shangyou::StrategyBuilder<shangyou::climbing::Prover>;
