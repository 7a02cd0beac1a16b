#include "shangyou/shengji/hidden/opening_view.hpp"

#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/notation.hpp"
#include "shangyou/shengji/position.hpp"

namespace shangyou::shengji {

OpeningView::OpeningView(const Naming& naming, int viewer, std::optional<int> known_dealer)
    : auction(naming), seat(viewer), dealer(known_dealer), hand(naming.hands[viewer]) {}

OpeningView::OpeningView(const Auction& ended, const State& state, int viewer)
    : auction(ended),
      seat(viewer),
      dealer(state.dealer),
      hand(state.hands[viewer]),
      named(View(state, viewer)) {
  auction.rules = state.rules;
  auction.turn = state.dealer;
}

int OpeningView::cards_held(int holder) const {
  const int players = rules().players;
  if (named) return rules().hand_size() + (holder == dealer) * rules().kitty;
  if (auction.closing) return rules().hand_size();
  // The seat to move has just been dealt a card.
  const auto place = [&](int at) { return (at + players - first_dealt_to()) % players; };
  const auto is_behind = [&](int at) { return place(at) > place(turn()); };
  return hand.size() + is_behind(seat) - is_behind(holder);
}

void OpeningView::hide_turn() {
  waiting = true;
  auction.closing = false;
  auction.turn = (first_dealt_to() + rules().players - 1) % rules().players;
}

std::uint64_t OpeningView::count_moves() const {
  return !to_move() ? 0 : named ? burials().count() : auction.moves(hand).size();
}

void OpeningView::check(Cards move) const {
  if (!named) return auction.check(hand, move);
  if (move.size() != rules().kitty)
    throw IllegalMoveError("burial_size", "the dealer must bury {owed} cards, not {given}",
                           rules().kitty, move.size());
  if (!hand.contains(move))
    throw IllegalMoveError("not_held", "seat {seat} does not hold {cards}", seat,
                           to_text(order(), move & hand.short_of(move)));
}

RoundHistory history_after(const History<Auction, Cards>& bids, const Order& order) {
  RoundHistory::Bids made;
  for (const auto* event : bids.events())
    if (event->move)
      made.emplace_back(event->before.turn, order.convert(event->move, event->before.order));
  return RoundHistory(std::move(made));
}

namespace {

Stage stage_of(const Rules& rules, const OpeningSpec& spec) {
  const int held = spec.hand.size(), whole = rules.hand_size();
  if (spec.stage) return *spec.stage;
  return held > whole ? Stage::kBurying : held == whole ? Stage::kClosing : Stage::kDealing;
}

void replay_bids(OpeningView& view, const OpeningSpec& spec) {
  Auction& auction = view.auction;
  for (const auto& [seat, cards] : spec.bids) {
    if (auction.bidder && auction.rules.declare == Declare::kDraw)
      throw IllegalMoveError("naming_over",
                             "the first suit named is final in this game, so there is one bid");
    auction.turn = checked_seat("the seat of a bid", seat, auction.rules.players);
    auction.check(auction.turn == view.seat ? view.hand : cards, cards);
    view.history = view.history.then({auction, cards});
    auction.show(cards);
  }
}

void check_cards(const OpeningView& view) {
  const Rules& rules = view.rules();
  const int held = view.hand.size(), due = view.cards_held(view.seat);
  if (held != due)
    throw PositionError("hand_size", "the hand has {given} cards, but seat {seat} holds {held}{}",
                        held, view.seat, due,
                        view.named ? " while the dealer buries" : " when trump is named");
  if (const int newest = view.cards_held(view.turn());
      !view.named && (newest < !view.waiting || newest > rules.hand_size()))
    throw PositionError(Reason("out_of_range",
                               "the seat to bid must hold from {low} to {high} cards, not {value}",
                               1, rules.hand_size(), newest)
                            .with("argument", "hand"));
  PublicState table;
  table.rules = rules;
  table.order = view.auction.order;
  Cards left = Cards::of(kAllFaces, rules.decks);
  take(table, left, table.order.convert(view.hand, view.order()));
  for (int seat = 0; seat < rules.players; ++seat) {
    const Cards shown = view.auction.shown[seat];
    if (seat != view.seat) take(table, left, shown);
    if (shown.size() > view.cards_held(seat) + view.waiting)
      throw PositionError("shown_too_many",
                          "seat {seat} has {held} cards, fewer than it has shown: {cards}", seat,
                          view.cards_held(seat), to_text(table.order, shown));
  }
}

OpeningView while_burying(const OpeningView& view, const OpeningSpec& spec) {
  const Rules& rules = view.rules();
  const Auction& auction = view.auction;
  if (!rules.kitty)
    throw PositionError(
        "no_kitty",
        "this game has no kitty, so a hand has at most {most} cards and nothing is buried",
        rules.hand_size());
  const int bid_suit = auction.suit_named(auction.bid);
  const Order order(spec.level, spec.trump.value_or(bid_suit));
  if (auction.bidder && order.trump() != bid_suit)
    throw PositionError("trump_not_bid", "trump is not the suit of the bid, {bid}",
                        to_text(auction.order, auction.bid));
  const bool has_kitty = view.hand.size() > rules.hand_size();
  const int dealer = view.dealer.value_or(has_kitty ? view.seat : auction.bidder.value_or(0));
  if (spec.turn.value_or(dealer) != dealer)
    throw PositionError(
        Reason("not_your_turn", "it is the turn of the dealer, seat {turn}, to bury", dealer)
            .with("seat", *spec.turn));

  State state = State::start(rules, order, dealer, {}, {});
  state.hand_size = static_cast<std::uint8_t>(rules.hand_size());
  state.buried = rules.kitty;
  state.hands[view.seat] = order.convert(view.hand, auction.order);
  for (int seat = 0; seat < rules.players; ++seat)
    if (seat != dealer) state.shown[seat] = order.convert(auction.shown[seat], auction.order);
  OpeningView burying(auction, state, view.seat);
  burying.history = view.history;
  return burying;
}

}  // namespace

OpeningView make_opening_view(const Rules& rules, const OpeningSpec& spec) {
  const Stage stage = stage_of(rules, spec);
  OpeningView view;
  view.auction.rules = rules;
  view.auction.order = Order(spec.level, kNoTrump);
  view.auction.closing = stage != Stage::kDealing || rules.declare == Declare::kDraw;
  view.seat = checked_seat("seat", spec.seat, rules.players);
  view.hand = spec.hand;
  if (spec.dealer) view.dealer = checked_seat("dealer", *spec.dealer, rules.players);
  replay_bids(view, spec);
  view.auction.turn = checked_seat("turn", spec.turn.value_or(view.seat), rules.players);
  if (stage == Stage::kWaiting) view.hide_turn();
  if (stage == Stage::kBurying)
    view = while_burying(view, spec);
  else if (spec.trump || (view.auction.bidder && rules.declare == Declare::kDraw))
    throw PositionError(
        "naming_over",
        "once trump is named, the one choice left is the dealer's: what to bury from {} cards",
        rules.hand_size() + rules.kitty);
  check_cards(view);
  if (!view.named && view.to_move() && !view.count_moves())
    throw PositionError("no_level_card", "seat {seat} holds no {level} to name trump with",
                        view.seat, level_text(spec.level));
  return view;
}

}  // namespace shangyou::shengji
