#pragma once

#include <utility>

#include "shangyou/climbing/auction.hpp"
#include "shangyou/climbing/tribute.hpp"
#include "shangyou/sim/move_log.hpp"

namespace shangyou::climbing {

using OpeningMove = State::OpeningMove;

// What one seat knows before the first lead: during an auction or a tribute, or before the deal.
struct OpeningView {
  using Move = OpeningMove;

  Rules game;
  Auction auction;
  int seat = 0;
  Hand hand = 0;
  std::optional<Tribute> tribute{};

  const Rules& rules() const { return game; }
  bool is_waiting() const { return !hand && !tribute; }  // for the cards
  int turn() const { return tribute ? tribute->turn() : auction.turn(); }
  bool to_move() const { return !is_waiting() && turn() == seat; }
  int cards_held(int holder) const {
    return tribute ? tribute->cards_held(game, holder) : size(hand);
  }
  // The viewer's moves: none unless it is to move.
  std::vector<Move> moves() const;

  // Cards that give this view, with the unseen ones fairly shuffled. The viewer must have its own,
  // and in a tribute it must be to move.
  OpenAuction sample_auction(Random& random) const;
  State sample_tribute(Random& random) const;

  bool operator==(const OpeningView&) const = default;
};

// The viewer is about to make the move.
void log_opening(MoveLog& log, const OpeningView& view, const OpeningMove& move);

// What a person at the table can tell.
struct OpeningSpec {
  std::int64_t seat = 0;
  Hand hand = 0;
  std::vector<std::pair<std::int64_t, Bid>> bids{};  // by whom, passes included
  std::optional<std::int64_t> turn{};  // by default the viewer's, or whose the bids make it
  std::optional<std::int64_t> payer{}, winner{};  // of a tribute
  Hand paid = 0;
};

// Both throw PositionError, or IllegalMoveError for one of the bids. `first` speaks first if there
// are none.
Auction auction_of(const Rules& rules, std::span<const std::pair<std::int64_t, Bid>> bids,
                   int first = 0);
OpeningView make_opening_view(const Rules& rules, const OpeningSpec& spec);

}  // namespace shangyou::climbing
