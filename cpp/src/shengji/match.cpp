#include "shangyou/shengji/match.hpp"

#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/bots/opening.hpp"
#include "shangyou/shengji/engine.hpp"
#include "shangyou/shengji/position.hpp"

template class shangyou::Match<shangyou::shengji::Phases>;

namespace shangyou::shengji {
namespace {

Pack pack_of(const Rules& rules, const Deck& deck, int first) {
  std::vector<std::uint8_t> bits;
  for (const Card card : deck.in_order(first)) {
    const std::size_t rank = kRankLetters.find(card.rank);
    bits.push_back(
        static_cast<std::uint8_t>(rank + kRanks * (card.suit ? kSuitLetters.find(card.suit) : 3)));
  }
  return {rules, bits};
}

}  // namespace

Deck::Layout layout_of(const Rules& rules) {
  return {rules.decks, rules.players, rules.hand_size(), Suits::kNeeded};
}

void refuse_redeal(const Rules& rules, const Deck& deck) {
  const Pack pack = pack_of(rules, deck, 0);
  const Order order;
  for (const Cards stack : std::span(pack.stacks).first(rules.players))
    if (const int points = order.points(order.from_deck(stack)); points <= rules.redeal_at)
      throw PositionError("needs_redeal",
                          "a hand of this deck holds {points} points, so with "
                          "redeal_at={redeal_at} it is shuffled again",
                          points, rules.redeal_at);
}

Phases::Phases(const Rules& rules, const Setup& setup)
    : setup_(setup),
      has_dealer_(setup.dealer || setup.levels[0] != setup.levels[1]),
      score_{setup.levels, setup.dealer.value_or(0)} {
  naming_.rules = rules;
}

void Phases::begin(const Naming& naming, Phase phase) {
  naming_ = naming;
  phase_ = phase;
  bids_ = {};
  last_seen_ = {};
  passed_ = 0;
}

void Phases::deal(const Shoe& shoe, int number) {
  const int dealer = score_.dealer;
  const auto shuffled = [&](Random random) { return Pack(rules(), random); };
  const Deck* deck = shoe.given(number);
  const Pack pack = deck ? pack_of(rules(), *deck, dealer) : shuffled(shoe.shuffler(number));
  const int chooser = has_dealer_ ? dealer : setup_.first.value_or(pack.drawn);
  begin({rules(), score_.level(), pack, dealer, chooser, setup_.open_bidding}, Phase::kNaming);
  end_naming_if_over();
}

void Phases::await_deck() {
  Naming blank;
  blank.rules = rules();
  blank.order = Order(score_.level(), kNoTrump);
  begin(blank, Phase::kDealing);
}

OpeningView Phases::view(int seat) const {
  OpeningView view =
      is_named() ? OpeningView(naming_, round_, seat) : OpeningView(naming_, seat, dealer());
  if (setup_.open_bidding || rules().declare == Declare::kDraw) {
    view.history = bids_;
  } else {
    // Only a seat that could bid has a turn or passes, and the deal stops only for such a seat.
    for (const auto* event : bids_.events())
      if (event->move || event->before.turn == seat) view.history = view.history.then(*event);
    if (!is_named() && seat != turn()) {
      view.hide_turn();
      view.hand = last_seen_[seat];
    }
  }
  if (phase_ == Phase::kDealing) view.hide_turn();
  return view;
}

// The first turn with a whole hand is a new choice, since waiting for more cards no longer is one.
bool Phases::needs_asking() const {
  if (phase_ != Phase::kNaming) return true;
  const Cards now = hand(turn()), then = last_seen_[turn()];
  const auto is_whole = [&](Cards cards) { return cards.size() == rules().hand_size(); };
  const bool passed_on_it = passed_ >> turn() & 1 && is_whole(then) == is_whole(now) &&
                            naming_.moves(then) == naming_.moves(now);
  return !is_idle() && !passed_on_it;
}

int Phases::passes_before(int seat, Cards bid) const {
  if (!has_open_bidding()) throw IllegalMoveError(no_open_bidding());
  if (!bid) throw IllegalMoveError("no_cards", "a bid needs cards");
  Auction now = naming_;
  now.turn = seat;
  now.check(hand(seat), bid);
  int passes = 0;
  for (Naming later = naming_; later.turn != seat; ++passes) {
    later.play({});
    if (later.is_over())
      throw IllegalMoveError("has_passed",
                             "seat {seat} has passed since the last card and the last bid", seat);
  }
  return passes;
}

void Phases::play(Cards move, bool keeps_history, Events<Move>* events) {
  using enum Disclosure;
  if (phase_ == Phase::kBurying) {
    if (events) events->push_back({EventKind::kBury, turn(), move.size(), move, kFaceDown});
    bury(round_, move);
    phase_ = Phase::kPlaying;
    return;
  }
  // Unless bidding is open, a pass would show that the seat could have bid.
  if (events) events->push_back({EventKind::kBid, turn(), 0, move, move ? kOpen : kSilent});
  if (keeps_history) bids_ = bids_.then({naming_, move});
  last_seen_[turn()] = hand(turn());
  if (move) last_seen_ = naming_.hands;
  passed_ = move ? 0 : passed_ | 1u << turn();
  naming_.play(move);
  end_naming_if_over();
}

void Phases::end_naming_if_over() {
  if (!naming_.is_over()) return;
  if (!has_dealer_) score_.dealer = naming_.bidder.value_or(0);
  has_dealer_ = true;
  round_ = naming_.round(score_.dealer);
  phase_ = rules().kitty ? Phase::kBurying : Phase::kPlaying;
}

void Phases::report(const PublicState& before, Cards move, bool revoke, const View& after,
                    Events<Move>& events) {
  using enum EventKind;
  const int seat = before.turn();
  events.push_back({.kind = kPlay, .seat = seat, .move = move});
  if (revoke) events.push_back({kRevoke, seat});
  if (before.leading() && is_throw(before.order, move)) {
    const Cards led = after.plays[seat];
    events.push_back({.kind = led == move ? kThrow : kFailedThrow, .seat = seat, .move = led});
  }
  if (!after.leading()) return;

  const int winner = after.last_trick.winner, points = after.last_trick.points;
  const int scored = after.attacks(winner) ? points : 0;
  events.push_back({kTrick, winner, points});
  if (scored) events.push_back({kPoints, winner, scored});
  if (!after.is_over()) return;

  // The public state has no kitty, but whatever else the attackers gained must be for that.
  PublicState penalized = before;
  if (revoke) penalized.penalize(seat, kRevokePenalty);
  if (const Points kitty = after.points - penalized.points - scored)
    events.push_back({kKitty, winner, kitty});
  events.push_back({.kind = kScore, .number = after.points});
}

bool Phases::score(const State& end) {
  score_.add_round(rules(), end.points);
  return score_.is_over;
}

}  // namespace shangyou::shengji
