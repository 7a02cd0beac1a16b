#pragma once

#include <memory>
#include <optional>

#include "shangyou/net/weights.hpp"
#include "shangyou/shengji/bots/world.hpp"
#include "shangyou/shengji/hidden/view.hpp"
#include "shangyou/shengji/naming.hpp"
#include "shangyou/sim/judge.hpp"
#include "shangyou/sim/trainer.hpp"

// The "expert" policy. Each decision is for the seat whose turn it is, from what it knows. By
// default the networks are the built-in ones, which serve both games.

namespace shangyou::shengji {

// There is no dealer yet in the naming of a first round.
Cards expert_bid(const Auction& auction, Cards hand, std::optional<int> dealer,
                 const net::Networks* networks = nullptr);
// The viewer's hand includes the kitty.
Cards expert_burial(View view, const net::Networks* networks = nullptr);
Move expert_move(const View& view, const Recall& recall = {},
                 const net::Networks* networks = nullptr);

// See ExpertJudge. An outlook's score is the attackers' final points.
struct Judge {
  using World = shengji::World;
  using Move = shengji::Move;

  static std::span<const Scored<Move>> scores(const World& world);
  static std::optional<Move> certain_win(const World& world);
  static void make_plausible(World& world, int viewer);
  static Outlook outlook(World world, int seat, Move move, int horizon);
};

// Throws Error for a file that is damaged, or is for another game.
net::Networks load_weights(const Rules& rules, std::string_view bytes);

std::unique_ptr<Trainer> make_trainer(const Rules& rules, const TrainingRun& run);

}  // namespace shangyou::shengji
