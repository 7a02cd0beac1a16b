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

// The unseen cards that the payer of a tribute can still hold.
Hand left_for_payer(const OpeningView& view) {
  const Tribute& tribute = *view.tribute;
  return cards_of(view.game.deck() - view.hand, kAllRanks & ~above(lowest_rank(tribute.paid())));
}

OpeningView tribute_view(const Rules& rules, const OpeningSpec& spec, int seat) {
  if (!rules.tribute)
    throw RulesError("needs_option", "{argument} needs {option}=True", "payer", "tribute");
  if (!spec.payer || !spec.winner || spec.payer == spec.winner || spec.turn || !spec.bids.empty())
    throw PositionError("wrong_tribute",
                        "a tribute has a payer and another seat as winner, and no bids or turn");
  const Tribute tribute{checked_seat("payer", *spec.payer, rules.players),
                        checked_seat("winner", *spec.winner, rules.players), spec.paid};
  const OpeningView view{rules, {}, seat, spec.hand, tribute};
  if (size(spec.hand) != view.cards_held(seat))
    throw PositionError("hand_size", "the hand has {given} cards, but seat {seat} holds {held}",
                        size(spec.hand), seat, view.cards_held(seat));
  if (!spec.paid) return view;
  const bool is_placed =
      !without(spec.paid, seat == tribute.winner ? spec.hand : rules.deck() - spec.hand);
  const bool was_highest = seat == tribute.payer()
                               ? !cards_of(spec.hand, above(lowest_rank(spec.paid)))
                               : size(left_for_payer(view)) - (seat != tribute.winner) >=
                                     view.cards_held(tribute.payer());
  if (size(spec.paid) != 1 || !is_placed || !was_highest)
    throw PositionError("wrong_tribute",
                        "with this hand, {} cannot be the highest card that seat {} has paid to "
                        "seat {}",
                        to_text(spec.paid), tribute.payer(), tribute.winner);
  return view;
}

}  // namespace

std::vector<OpeningMove> OpeningView::moves() const {
  const auto listed = [](const auto& own) { return std::vector<Move>(own.begin(), own.end()); };
  if (!to_move()) return {};
  return tribute ? listed(tribute->moves(hand)) : listed(auction.moves());
}

State OpeningView::sample_tribute(Random& random) const {
  State world;
  world.rules = game;
  world.turns.live = seat_bit(game.players) - 1;
  world.hands[seat] = hand;
  const auto draw = [&](int holder, Hand from) {
    const auto cards = shuffled(from, random);
    world.hands[holder] = 0;
    for (const int rank : std::span(cards).first(cards_held(holder)))
      world.hands[holder] += only(rank);
    return world.hands[holder];
  };
  // This draw treats the paid card as one certain copy. A hand with k copies in all would have paid
  // that very one only once in k times.
  if (tribute->paid())
    while (!random.one_in(
        1 + count(draw(tribute->payer(), left_for_payer(*this)), lowest_rank(tribute->paid())))) {
    }
  Hand unseen = game.deck() - hand - (tribute->paid() ? world.hands[tribute->payer()] : 0);
  for (int other = 0; other < game.players; ++other)
    if (other != seat && other != tribute->payer()) unseen -= draw(other, unseen);
  return world;
}

OpenAuction OpeningView::sample_auction(Random& random) const {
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
  check_hand(rules, spec.hand);
  const int seat = checked_seat("seat", spec.seat, rules.players);
  if (spec.payer || spec.winner || spec.paid) return tribute_view(rules, spec, seat);
  if (!spec.hand && spec.bids.empty()) return {rules, {rules.auction, 0}, seat};
  require_auction(rules);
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
