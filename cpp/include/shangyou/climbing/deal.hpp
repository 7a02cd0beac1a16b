#pragma once

#include "shangyou/climbing/state.hpp"

namespace shangyou::climbing {

// The deal that a generator's stream gives never changes between releases.
State deal(const Rules& rules, Random& random);

}  // namespace shangyou::climbing
