#include "shangyou/shengji/match.hpp"

#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/bots/opening.hpp"
#include "shangyou/shengji/engine.hpp"
#include "shangyou/shengji/position.hpp"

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

Match::Match(const Rules& rules, Shoe shoe, const MatchSetup& setup, Memory::Needs needs)
    : shoe_(std::move(shoe)),
      first_(setup.first),
      open_bidding_(setup.open_bidding),
      has_dealer_(setup.dealer || setup.levels[0] != setup.levels[1]),
      score_{setup.levels, setup.dealer.value_or(0)} {
  naming_.rules = rules;
  memory_.needs = needs;
  start_round();
}

OpeningView Match::opening_view(int seat) const {
  OpeningView view =
      naming() ? OpeningView(naming_, seat, dealer()) : OpeningView(naming_, state_, seat);
  if (open_bidding_ || rules().declare == Declare::kDraw) {
    view.history = bids_;
  } else {
    // Only a seat that could bid has a turn or passes, and the deal stops only for such a seat.
    for (const auto* event : bids_.events())
      if (event->move || event->before.turn == seat) view.history = view.history.then(*event);
    if (naming() && seat != turn()) {
      view.hide_turn();
      view.hand = last_seen_[seat];
    }
  }
  if (needs_deck()) view.hide_turn();
  return view;
}

std::uint64_t Match::count_moves() const {
  return is_opening() ? opening_view(turn()).count_moves() : is_over() ? 0 : state_.count_moves();
}

void Match::check(Cards move) const {
  if (is_over() || needs_deck()) throw IllegalMoveError(why_no_move(is_over()));
  if (is_opening()) return opening_view(turn()).check(move);
  check_move(state_, hands()[turn()], move);
}

void Match::play(Cards move) {
  ++length_;
  if (naming()) {
    if (memory_.needs.history) bids_ = bids_.then({naming_, move});
    forced_passes_ += !naming_.may_show();
    last_seen_[turn()] = hands()[turn()];
    if (move) last_seen_ = hands();
    naming_.play(move);
    end_naming_if_over();
  } else if (phase_ == Phase::kBurying) {
    bury(state_, move);
    phase_ = Phase::kPlaying;
  } else {
    memory_.note(state_, move);
    state_.play(move);
    if (state_.is_over()) end_round();
  }
}

void Match::revoke(Cards move) {
  if (phase_ != Phase::kPlaying)
    throw IllegalMoveError("cannot_revoke", "only a follow can be a revoke");
  check_revoke(state_, hands()[turn()], move);
  ++length_;
  memory_.note(state_, move, true);
  state_.revoke(move);
  if (state_.is_over()) end_round();
}

void Match::deal(const Deck& deck) {
  shoe_.add({deck});
  start_round();
}

int Match::passes_before(int seat, Cards bid) const {
  if (!has_open_bidding())
    throw IllegalMoveError(
        "no_open_bidding",
        "a seat bids out of turn only while trump is bid for, in a match with open_bidding=True");
  if (!bid) throw IllegalMoveError("no_cards", "a bid needs cards");
  Auction now = naming_;
  now.turn = seat;
  now.check(hands()[seat], bid);
  int passes = 0;
  for (Naming later = naming_; later.turn != seat; ++passes) {
    later.play({});
    if (later.is_over())
      throw IllegalMoveError("has_passed",
                             "seat {seat} has passed since the last card and the last bid", seat);
  }
  return passes;
}

Cards Match::choice(const Policy<State>& policy, const Poll& poll) const {
  Random random = shoe_.chooser(length_ - forced_passes_);
  const Occasion occasion{"match", shoe_.index(), poll};
  if (is_opening()) return opening_move(policy, opening_view(turn()), random, occasion);
  return choose_move<Engine>(policy, state_, random, occasion, memory_);
}

void Match::start_round() {
  const Rules game = rules();
  bids_ = {};
  last_seen_ = {};
  if (!shoe_.has(rounds_)) {
    naming_ = {};
    naming_.rules = game;
    naming_.order = Order(score_.level(), kNoTrump);
    phase_ = Phase::kDealing;
    return;
  }
  const int dealer = score_.dealer;
  const auto shuffled = [&](Random random) { return Pack(game, random); };
  const Deck* deck = shoe_.given(rounds_);
  const Pack pack = deck ? pack_of(game, *deck, dealer) : shuffled(shoe_.shuffler(rounds_));
  naming_ = Naming(game, score_.level(), pack, dealer,
                   has_dealer_ ? dealer : first_.value_or(pack.drawn), open_bidding_);
  phase_ = Phase::kNaming;
  end_naming_if_over();
}

void Match::end_naming_if_over() {
  if (!naming_.is_over()) return;
  if (!has_dealer_) score_.dealer = naming_.bidder.value_or(0);
  has_dealer_ = true;
  state_ = naming_.round(score_.dealer);
  memory_ = Memory(state_, history_after(bids_, state_.order), memory_.needs);
  phase_ = rules().kitty ? Phase::kBurying : Phase::kPlaying;
}

void Match::end_round() {
  last_round_ = state_;
  ++rounds_;
  score_.add_round(rules(), state_.points);
  phase_ = Phase::kOver;
  if (!score_.is_over) start_round();
}

}  // namespace shangyou::shengji
