#include "shangyou/guandan/strategy.hpp"

template class shangyou::Strategy<shangyou::guandan::Goal>;
template class shangyou::StrategyBuilder<shangyou::guandan::Prover>;
