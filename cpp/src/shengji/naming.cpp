#include "shangyou/shengji/naming.hpp"

#include <algorithm>

#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/notation.hpp"

namespace shangyou::shengji {

int Auction::suit_named(Cards cards) const {
  int printed = 0;
  while (printed != kNoTrump && cards.faces() != order.face(order.level(), printed)) ++printed;
  return printed;
}

Faces Auction::showable(Cards hand, int copies) const {
  if (rules.declare == Declare::kDraw) return copies == 1 ? hand.faces() & kLevelFaces : 0;
  if (copies < bid.size()) return 0;
  Faces faces = hand.at_least(copies) & (copies == 1 ? kLevelFaces : kLevelFaces | kJokers);
  if (copies == bid.size()) faces &= kJokers & above(bid.faces());
  return bidder == turn && !rules.overturn_own_bid ? faces & bid.faces() : faces;
}

std::vector<Cards> Auction::moves(Cards hand) const {
  std::vector<Cards> moves;
  if (rules.declare == Declare::kBid) moves.emplace_back();
  for (int copies = 1; copies <= rules.decks; ++copies)
    for (Faces left = showable(hand, copies); left; left &= left - 1)
      moves.push_back(Cards::of(lowest_bit(left), copies));
  return moves;
}

void Auction::check(Cards hand, Cards cards) const {
  if (std::ranges::count(moves(hand), cards)) return;
  const std::string level = level_text(order.level());
  const Faces face = cards.faces();
  if (!hand.contains(cards))
    throw IllegalMoveError("not_held", "seat {seat} does not hold {cards}", turn,
                           to_text(order, cards & hand.short_of(cards)));
  if (rules.declare == Declare::kDraw)
    throw IllegalMoveError("must_name_trump", "seat {seat} must name a suit by showing one {level}",
                           turn, level);
  if (popcount(face) > 1 || !(face & kLevelFaces || (face & kJokers && cards.pairs())))
    throw IllegalMoveError("not_a_bid", "a bid is copies of one {level}, or two or more of a joker",
                           level);
  if (bidder == turn && !rules.overturn_own_bid)
    throw IllegalMoveError(
        "own_bid", "seat {seat} may only add copies to its bid of {bid}, by showing them all", turn,
        to_text(order, bid));
  throw IllegalMoveError("bid_too_low", "a bid must be stronger than {bid}", to_text(order, bid));
}

void Auction::show(Cards cards) {
  if (!cards) return;
  bidder = turn;
  bid = cards;
  shown[turn] = shown[turn].united(cards);
}

Naming::Naming(const Rules& game, int level, const Pack& pack, int first, int chooser,
               bool open_bidding)
    : pack_(pack), open_bidding_(open_bidding && game.declare == Declare::kBid), first_(first) {
  rules = game;
  order = Order(level, kNoTrump);
  turn = first;
  if (rules.declare == Declare::kDraw) {
    for (int stack = 0; stack < rules.players; ++stack)
      hands[(first + stack) % rules.players] = order.from_deck(pack.stacks[stack]);
    closing = true;
    turn = chooser;
  } else {
    deal_card();
  }
  skip_silent_seats();
}

Naming::Naming(const Auction& auction, const Pack& pack, int first, int dealt)
    : Auction(auction), pack_(pack), first_(first) {
  for (turn = first; dealt_ < dealt; turn = rules.next_seat(turn)) deal_card();
  turn = auction.turn;
}

void Naming::play(Cards cards) {
  show(cards);
  end_turn(!cards);
  if (rules.declare == Declare::kDraw) passes_ = rules.players;  // the first choice is final
  skip_silent_seats();
}

State Naming::round(int dealer) const {
  const Order named(order.level(), suit_named(bid));
  Hands known;
  std::ranges::transform(shown, known.begin(),
                         [&](Cards cards) { return named.convert(cards, order); });
  return take_up_kitty(rules, pack_, first_, named, dealer, known);
}

void Naming::deal_card() { hands[turn] += Cards::of(order.from_deck(bit(pack_.cards[dealt_++]))); }

void Naming::end_turn(bool passed) {
  passes_ = closing && passed ? passes_ + 1 : 0;
  turn = rules.next_seat(turn);
  closing = closing || dealt_ == rules.hand_size() * rules.players;
  if (!closing) deal_card();
}

bool Naming::may_show() const {
  const Cards hand = hands[turn];
  return showable(hand, 1) | showable(hand, 2) | showable(hand, 3);
}

void Naming::skip_silent_seats() {
  while (!open_bidding_ && !is_over() && !may_show()) end_turn(true);
}

}  // namespace shangyou::shengji
