#pragma once

#include <memory>

#include "shangyou/guandan/rules.hpp"
#include "shangyou/train/trainer.hpp"

// Where the networks come from.

namespace shangyou::guandan {

const net::Networks& built_in_networks();

// Throws Error for a file that is damaged, or is for another game.
net::Networks load_weights(const Rules& rules, std::string_view bytes);

std::unique_ptr<Trainer> make_trainer(const Rules& rules, const TrainingRun& run);

}  // namespace shangyou::guandan
