#pragma once

#include <array>
#include <vector>

#include "shangyou/infer/shuffle.hpp"
#include "shangyou/net/network.hpp"

// A shuffle that deals one kind of card at a time, so that a network can lean on each step.

namespace shangyou {

// The ways to share out the copies of one kind. The weight of a way is the product over the holders
// of a weight for the copies that each gets.
class Sharing {
 public:
  static constexpr int kMostCopies = 12;
  using ByCopies = std::array<double, kMostCopies + 1>;

  // Can the holder get more than one number of copies?
  bool is_open(int holder) const { return least_[holder] < most_[holder]; }

  // The output that speaks for one copy or more. The last also serves any larger number.
  static int output_for(int copies) { return std::min(copies, net::kMostOutputs) - 1; }
  // Multiplies the holder's weights by e to the power of a network's outputs.
  void favour(int holder, const net::Outputs& logits);

  Shuffle::Counts draw(Random& random) const;
  double chance(const Shuffle::Counts& counts) const;
  // The chance of each number of copies, for each holder.
  std::array<ByCopies, Shuffle::kMostHolders> chances() const;

 private:
  friend class StepwiseShuffle;

  using Totals = std::array<ByCopies, Shuffle::kMostHolders + 1>;

  // By holder and copies: the weight of all the ways to give so many to it and the later holders.
  Totals totals() const;

  int holders_, copies_;
  std::array<int, Shuffle::kMostHolders> least_, most_;
  std::array<ByCopies, Shuffle::kMostHolders> weights_;
};

// Where any holder may take any card, the weights are the exact chances in a fair shuffle of what
// is left. Otherwise they are close: a holder that is barred from some later kinds must take more
// now, so its weight for a card is divided by its share of the cards still to come.
class StepwiseShuffle {
 public:
  // The shuffle must outlive it.
  explicit StepwiseShuffle(const Shuffle& shuffle);

  // `room` is what the earlier kinds have left.
  Sharing sharing(int kind, const Shuffle::Room& room) const;
  Shuffle::Room room_after(int kind, const Shuffle::Counts& counts, Shuffle::Room room) const;
  // Can the later kinds fill the room that one of this kind's sharings has left?
  bool can_finish(int kind, const Shuffle::Room& room) const {
    return kind >= last_bounded_ || !shuffle_.starved(kind + 1, room);
  }

 private:
  using ByHolder = std::array<double, Shuffle::kMostHolders>;

  const Shuffle& shuffle_;
  std::vector<ByHolder> urgency_;  // by kind: one over each holder's share of the cards to come
  int last_bounded_ = -1;          // the last kind of which some holder may not take every copy
};

}  // namespace shangyou
