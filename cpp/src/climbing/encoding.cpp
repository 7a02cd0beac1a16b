#include "shangyou/climbing/encoding.hpp"

template class shangyou::BatchEnv<shangyou::climbing::Encoding>;
