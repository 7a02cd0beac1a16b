#pragma once

#include <memory>
#include <optional>

#include "shangyou/net/weights.hpp"
#include "shangyou/shengji/hidden/view.hpp"
#include "shangyou/shengji/naming.hpp"
#include "shangyou/sim/trainer.hpp"

// The "expert" policy. Each decision is for the seat whose turn it is, from what it knows. By
// default the networks are the built-in ones, which serve both games.

namespace shangyou::shengji {

// There is no dealer yet in the naming of a first round.
Cards expert_bid(const Auction& auction, Cards hand, std::optional<int> dealer,
                 const net::Networks* networks = nullptr);
// The viewer's hand includes the kitty.
Cards expert_burial(View view, const net::Networks* networks = nullptr);
Move expert_move(const View& view, const net::Networks* networks = nullptr);

// Throws Error for a file that is damaged, or is for another game.
net::Networks load_weights(const Rules& rules, std::string_view bytes);

std::unique_ptr<Trainer> make_trainer(const Rules& rules, const TrainingRun& run);

}  // namespace shangyou::shengji
