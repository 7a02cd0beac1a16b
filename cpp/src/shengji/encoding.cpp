#include "shangyou/shengji/encoding.hpp"

template class shangyou::BatchEnv<shangyou::shengji::Encoding>;
