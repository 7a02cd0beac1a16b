#pragma once

#include <utility>

#include "shangyou/climbing/auction.hpp"

namespace shangyou::climbing {

// What one seat knows during Dou Dizhu's auction.
struct OpeningView {
  using Move = Bid;

  Rules game;
  Auction auction;
  int seat = 0;
  Hand hand = 0;

  const Rules& rules() const { return game; }
  bool is_waiting() const { return !hand; }  // for the cards
  int turn() const { return auction.turn(); }
  bool to_move() const { return !is_waiting() && turn() == seat; }
  // The viewer's moves: none unless it is to move.
  std::vector<Bid> moves() const { return to_move() ? auction.moves() : std::vector<Bid>(); }

  // Cards that give this view, with the unseen ones fairly shuffled. The viewer must have its own.
  OpenAuction sample(Random& random) const;

  bool operator==(const OpeningView&) const = default;
};

// What a person at the table can tell.
struct OpeningSpec {
  std::int64_t seat = 0;
  Hand hand = 0;
  std::vector<std::pair<std::int64_t, Bid>> bids{};  // by whom, passes included
  std::optional<std::int64_t> turn{};  // by default the viewer's, or whose the bids make it
};

// Both throw PositionError, or IllegalMoveError for one of the bids. `first` speaks first if there
// are none.
Auction auction_of(const Rules& rules, std::span<const std::pair<std::int64_t, Bid>> bids,
                   int first = 0);
OpeningView make_opening_view(const Rules& rules, const OpeningSpec& spec);

}  // namespace shangyou::climbing
