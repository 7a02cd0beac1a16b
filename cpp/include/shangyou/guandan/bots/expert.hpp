#pragma once

#include <memory>

#include "shangyou/guandan/bots/networks.hpp"
#include "shangyou/guandan/bots/recall.hpp"
#include "shangyou/guandan/hidden/view.hpp"
#include "shangyou/infer/judge.hpp"
#include "shangyou/infer/worlds.hpp"

// The "expert" policy, and the networks as advice and the search policy consult them.

namespace shangyou::guandan {

// For the viewer, whose turn it must be. By default the networks are the built-in ones.
Move expert_move(const View& view, const Recall& recall = {},
                 const net::Networks* networks = nullptr);

// The network's score for each move that the expert thinks of; see `with_choice_on_top`.
std::span<const Scored<Move>> expert_scores(const View& view, const Recall& recall,
                                            const net::Networks* networks);

// See ExpertJudge. An outlook's score is the seat's payoff.
struct Judge {
  using World = guandan::World;
  using Move = guandan::Move;

  const net::Networks* networks = nullptr;

  std::span<const Scored<Move>> scores(const View& view, const Recall& recall) const;
  // Only by going out: with two decks the unseen cards nearly always hold a bomb.
  std::optional<Move> certain_win(const View& view, const Recall& recall) const;
  Outlook outlook(World world, int seat, const Move& move, int horizon) const;
};

// The networks must outlive them. Throws PositionError if no deal fits the view.
std::shared_ptr<const Worlds<State>> believed_worlds(const View& view,
                                                     const net::Networks* networks = nullptr);

}  // namespace shangyou::guandan
