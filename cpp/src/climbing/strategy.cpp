#include "shangyou/climbing/strategy.hpp"

template class shangyou::Strategy<shangyou::climbing::Goal>;
template class shangyou::StrategyBuilder<shangyou::climbing::Prover>;
