#include "shangyou/climbing/hidden/opening_view.hpp"

#include "shangyou/climbing/position.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

void require_turn(const Auction& auction, int seat) {
  if (auction.is_over()) throw IllegalMoveError("auction_over", "the bids have ended the auction");
  if (auction.turn() != seat)
    throw IllegalMoveError(
        "not_your_turn",
        "it is the turn of seat {turn} to bid, not of seat {seat}; list the passes too",
        auction.turn(), seat);
}

}  // namespace

OpenAuction OpeningView::sample(Random& random) const {
  OpenAuction world(auction, {});
  world.hands[seat] = hand;
  int place = 0;
  for (const int rank : shuffled(kDeck - hand, random)) {
    const int ahead = 1 + place++ / kPeasantCards;
    (ahead < kBidders ? world.hands[(seat + ahead) % kBidders] : world.kitty) += only(rank);
  }
  return world;
}

Auction auction_of(const Rules& rules, std::span<const std::pair<std::int64_t, Bid>> bids,
                   int first) {
  require_auction(rules);
  const auto bidder = [](const auto& bid) {
    return checked_seat("the seat of a bid", bid.first, kBidders);
  };
  Auction auction(rules.auction, bids.empty() ? first : bidder(bids.front()));
  for (const auto& bid : bids) {
    require_turn(auction, bidder(bid));
    auction.check(bid.second);
    auction.play(bid.second);
  }
  return auction;
}

OpeningView make_opening_view(const Rules& rules, const OpeningSpec& spec) {
  require_auction(rules);
  check_hand(rules, spec.hand);
  const int seat = checked_seat("seat", spec.seat, kBidders);
  if (!spec.hand && spec.bids.empty()) return {rules, {rules.auction, 0}, seat};
  if (size(spec.hand) != kPeasantCards)
    throw PositionError("hand_size",
                        "the hand has {given} cards, but seat {seat} holds {held} in the auction",
                        size(spec.hand), seat, kPeasantCards);
  const int turn = checked_seat("turn", spec.turn.value_or(seat), kBidders);
  const Auction auction = auction_of(rules, spec.bids, turn);
  if (spec.turn || auction.is_over()) require_turn(auction, turn);
  return {rules, auction, seat, spec.hand};
}

}  // namespace shangyou::climbing
