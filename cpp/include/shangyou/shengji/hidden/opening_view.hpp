#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "shangyou/shengji/hidden/view.hpp"
#include "shangyou/shengji/naming.hpp"
#include "shangyou/sim/move_log.hpp"

// The *opening* of a round is all that comes before the first lead: naming trump, and burying.

namespace shangyou::shengji {

// What one seat knows during the opening.
struct OpeningView {
  using Move = shengji::Move;

  Auction auction;  // once trump is named, as it ended
  int seat = 0;
  std::optional<int> dealer;  // none while the trump of a first round is being named
  Cards hand;                 // in the layout of `order()`; a dealer who is burying has the kitty
  std::optional<View> named;  // once trump is
  History<Auction, Cards> history;
  bool waiting = false;  // for a turn, without knowing whose it is

  OpeningView() = default;
  OpeningView(const Naming& naming, int viewer, std::optional<int> known_dealer);
  // `state` has the kitty in the dealer's hand.
  OpeningView(const Auction& ended, const State& state, int viewer);

  const Rules& rules() const { return auction.rules; }
  const Order& order() const { return named ? named->order : auction.order; }
  int turn() const { return auction.turn; }
  bool to_move() const { return !waiting && turn() == seat; }
  int first_dealt_to() const { return dealer.value_or(0); }
  int cards_held(int holder) const;
  // As if the lap that dealt the viewer's last card had just ended.
  void hide_turn();

  // The viewer's moves: none unless it is to move.
  template <class Visit>
  bool each_move(Visit&& visit) const {
    if (!to_move()) return true;
    return named ? burials().each(visit) : std::ranges::all_of(auction.moves(hand), visit);
  }
  std::uint64_t count_moves() const;
  // They are the choices of a follower with no duty.
  Follows burials() const {
    return {rules(), order(), {.size = rules().kitty, .first = {}}, kAllFaces, hand};
  }
  // For the seat to move, who must be the viewer. Throws an IllegalMoveError that names the rule.
  void check(Cards move) const;

  bool operator==(const OpeningView&) const = default;
};

// The history of a round with this order, at its first lead.
RoundHistory history_after(const History<Auction, Cards>& bids, const Order& order);

enum class Stage : std::uint8_t { kDealing, kClosing, kBurying, kWaiting };

// The viewer is about to make the move.
void log_opening(MoveLog& log, const OpeningView& view, Cards move);

// What a person at the table can tell. Cards are in the layout of the level with no trump suit.
struct OpeningSpec {
  std::int64_t seat = 0;
  Cards hand{};
  int level = 0;
  std::optional<int> trump{};  // in place of the bids, for a burial
  std::optional<std::int64_t> dealer{}, turn{};
  std::vector<std::pair<std::int64_t, Cards>> bids{};  // by whom, with no cards for a pass
  std::optional<Stage> stage{};                        // by default, the size of the hand tells
};

// Throws PositionError, or IllegalMoveError for one of the bids.
OpeningView make_opening_view(const Rules& rules, const OpeningSpec& spec);

}  // namespace shangyou::shengji
