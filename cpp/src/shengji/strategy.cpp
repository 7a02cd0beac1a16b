#include "shangyou/shengji/strategy.hpp"

template class shangyou::Strategy<shangyou::shengji::Goal>;
template class shangyou::StrategyBuilder<shangyou::shengji::Prover>;
