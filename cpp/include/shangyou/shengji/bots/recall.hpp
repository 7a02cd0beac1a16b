#pragma once

#include <array>

#include "shangyou/shengji/hidden/view.hpp"

namespace shangyou::shengji {

// What a player reads from a round's history, beyond the voids that the public state proves.
struct Recall {
  Recall() = default;
  // From here on, which is the whole history only if no card has been played.
  explicit Recall(const PublicState& start) : known(!start.played) {}

  bool known = false;  // a view may come with no history
  // By seat: the faces that it would probably have played by now, if it held them singly.
  std::array<Faces, kMostPlayers> unlikely{};

  // Before the move is played. It does nothing unless `known`.
  void note(const PublicState& table, Move move);
};

// By seat and suit. The viewer's place has the kitty, unless it is the dealer.
using SuitLengths = std::array<std::array<float, kSuits>, kMostPlayers>;

// About how many cards of each suit the other seats hold.
SuitLengths expected_lengths(const View& view, const Recall& recall);

}  // namespace shangyou::shengji
