#pragma once

#include <memory>

#include "shangyou/climbing/bots/recall.hpp"
#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/net/weights.hpp"
#include "shangyou/sim/judge.hpp"
#include "shangyou/sim/trainer.hpp"

// The "expert" policy. Each of the three games has networks of its own.

namespace shangyou::climbing {

// For the viewer, whose turn it must be. By default the networks are the built-in ones.
Move expert_move(const View& view, const Recall& recall = {},
                 const net::Networks* networks = nullptr);

// See ExpertJudge. An outlook's score is the seat's place.
struct Judge {
  using World = climbing::World;
  using Move = climbing::Move;

  static std::span<const Scored<Move>> scores(const World& world);
  static std::optional<Move> certain_win(const World& world);
  static void make_plausible(World&, int) {}
  static Outlook outlook(World world, int seat, const Move& move, int horizon);
};

// Throws Error for a file that is damaged, or is for another game.
net::Networks load_weights(const Rules& rules, std::string_view bytes);

std::unique_ptr<Trainer> make_trainer(const Rules& rules, const TrainingRun& run);

}  // namespace shangyou::climbing
