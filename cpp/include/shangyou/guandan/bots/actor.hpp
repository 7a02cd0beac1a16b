#pragma once

#include <vector>

#include "shangyou/guandan/bots/hand_features.hpp"
#include "shangyou/guandan/hidden/view.hpp"
#include "shangyou/net/network.hpp"

namespace shangyou::guandan {

// What the actor sees of a position and of each move.
class ActorFeatures {
 public:
  static const net::Dimensions kDimensions;

  // It refers to the recall.
  ActorFeatures(const View& view, const Recall& recall);
  ActorFeatures(const ActorFeatures&) = delete;

  void list(std::vector<Move>& moves) const;
  // Before any move is described.
  void describe(net::Input& input);
  void describe(const Move& move, net::Change& change) const;

 private:
  int cards_ahead(int seats) const { return view_.sizes[(view_.seat + seats) % kPlayers]; }
  void describe_seat(int ahead, net::Input& input) const;

  const View view_;
  const Recall& recall_;
  const Plans plans_;
  features::Opposition unseen_;
  int fewest_ = 0;  // cards in an opponent's hand, of those that have any
  int by_ = 0;      // seats ahead, or 0 at a lead
};

}  // namespace shangyou::guandan
