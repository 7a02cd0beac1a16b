#pragma once

#include "shangyou/climbing/rules.hpp"

namespace shangyou::climbing {

// The common house rules that an app may have without saying so, each as one option's new value.
// Some may change nothing, or clash with the other options.
Options common_changes(const Rules& rules);

}  // namespace shangyou::climbing
