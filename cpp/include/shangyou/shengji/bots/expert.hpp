#pragma once

#include <memory>
#include <optional>

#include "shangyou/infer/judge.hpp"
#include "shangyou/infer/worlds.hpp"
#include "shangyou/shengji/bots/networks.hpp"
#include "shangyou/shengji/bots/world.hpp"
#include "shangyou/shengji/hidden/view.hpp"
#include "shangyou/shengji/naming.hpp"

// The "expert" policy. Each decision is for the seat whose turn it is, from what it knows. By
// default the networks are the built-in ones.

namespace shangyou::shengji {

// There is no dealer yet in the naming of a first round.
Cards expert_bid(const Auction& auction, Cards hand, std::optional<int> dealer,
                 const net::Networks* networks = nullptr);
// The viewer's hand includes the kitty.
Cards expert_burial(View view, const net::Networks* networks = nullptr);
Move expert_move(const View& view, const Recall& recall = {},
                 const net::Networks* networks = nullptr);

// The network's score for each move that the expert thinks of; see `with_choice_on_top`.
std::span<const Scored<Move>> expert_scores(const View& view, const Recall& recall,
                                            const net::Networks* networks);
std::span<const Scored<Move>> bid_scores(const Auction& auction, Cards hand,
                                         std::optional<int> dealer, const net::Networks* networks);

// See ExpertJudge. An outlook's score is the attackers' final points.
struct Judge {
  using World = shengji::World;
  using Move = shengji::Move;

  const net::Networks* networks = nullptr;

  std::span<const Scored<Move>> scores(const View& view, const Recall& recall) const;
  std::optional<Move> certain_win(const View& view, const Recall& recall) const;
  Outlook outlook(World world, int seat, Move move, int horizon) const;
};

// The networks must outlive them. Throws PositionError if no deal fits the view.
std::shared_ptr<const Worlds<State>> believed_worlds(const View& view,
                                                     const net::Networks* networks = nullptr);

}  // namespace shangyou::shengji
