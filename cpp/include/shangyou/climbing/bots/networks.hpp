#pragma once

#include <memory>

#include "shangyou/climbing/rules.hpp"
#include "shangyou/train/trainer.hpp"

// Where the networks come from. See also specialities.hpp.

namespace shangyou::climbing {

const net::Networks& built_in_networks(const Rules& rules);

// Throws Error for a file that is damaged, or is for another game.
net::Networks load_weights(const Rules& rules, std::string_view bytes);

std::unique_ptr<Trainer> make_trainer(const Rules& rules, const TrainingRun& run);

}  // namespace shangyou::climbing
