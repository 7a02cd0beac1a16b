// What the actor sees while trump is named.

#include "shangyou/shengji/bots/actor_layout.hpp"
#include "shangyou/shengji/bots/model.hpp"

namespace shangyou::shengji {
namespace {

// 0 for nobody, 1 for the mover's side and 2 for the other.
int allegiance(std::optional<int> seat, int mover) {
  return !seat ? 0 : 2 - Rules::same_side(*seat, mover);
}

}  // namespace

void ActorFeatures::describe_auction(net::Input& input) const {
  using features::kActor;
  const auto& [auction, hand, dealer] = *naming_;
  const int dealers = allegiance(dealer, auction.turn);
  input.head = features::kNames;
  input.add(kActor.head_role(input.head, dealer == auction.turn ? 2 : auction.rules.decks - 2));
  input.add(kActor.bidder_dealer_closing(allegiance(auction.bidder, auction.turn), dealers,
                                         auction.closing));
  input.add(kActor.dealer_cards_dealt(dealers, 13 * hand.size() / auction.rules.hand_size()));
  input.add(kActor.jokers_level_cards((hand & kJokers).size(), (hand & kLevelFaces).size()));
}

void ActorFeatures::describe_bid(Cards move, net::Change& change) const {
  using features::kActor;
  const auto& [auction, hand, dealer] = *naming_;
  const Order& order = auction.order;
  const int bidders = allegiance(auction.bidder, auction.turn);
  // A pass with no bid standing is judged by the longest suit, which it may yet name.
  const int kind = move ? 0 : auction.bidder ? 1 : 2;
  const auto cards_of = [&order, hand = hand](int printed) {
    const Faces faces = order.suit_faces(order.place(printed));
    return (hand & faces) + (hand & order.face(order.level(), printed));
  };
  int longest = kSpades;
  for (int printed = kHearts; printed < kNoTrump; ++printed)
    if (cards_of(printed).size() > cards_of(longest).size()) longest = printed;
  const int named = kind == 2 ? longest : auction.suit_named(move ? move : auction.bid);
  const auto add = [&](net::Row row) { change.added.add(row); };
  add(kActor.bid_copies_bidder_dealer(move.faces() & kJokers ? 4 : move.size(), bidders,
                                      allegiance(dealer, auction.turn)));
  if (named == kNoTrump) {
    const Faces aces = order.rank_faces(order.level() == kAce ? kKing : kAce);
    return add(
        kActor.bid_no_trump_tops_aces(kind, (hand & order.trumps()).size(), (hand & aces).size()));
  }
  int others = 0;
  for (int printed = 0; printed < kNoTrump; ++printed)
    if (printed != named) others = std::max(others, cards_of(printed).size());
  const Cards held = cards_of(named);
  add(kActor.bid_length_dealt(kind, held.size(), 6 * hand.size() / auction.rules.hand_size()));
  add(kActor.bid_lead_over_others_pairs(kind, held.size() - others + 5, popcount(held.pairs())));
}

}  // namespace shangyou::shengji
