#include "shangyou/shengji/hidden/view_spec.hpp"

#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/hidden/sampler.hpp"
#include "shangyou/shengji/naming.hpp"
#include "shangyou/shengji/notation.hpp"

namespace shangyou::shengji {
namespace {

// Adds a play to the trick, checking only what needs no hand.
void record_blindly(PublicState& table, Cards play, bool revoke) {
  if (!play) throw IllegalMoveError("no_passing", "there is no passing in Sheng Ji");
  if (table.leading())
    check_one_suit(table.order, play);
  else if (play.size() != table.trick.shape.size)
    throw IllegalMoveError("follow_size",
                           "seat {} must play as many cards as were led: {owed}, not {given}",
                           table.turn(), table.trick.shape.size, play.size());
  if (play.size() > kLargestHand)
    throw IllegalMoveError("play_too_large", "no hand has {given} cards", play.size());
  Cards left = Cards::of(kAllFaces, table.rules.decks) - table.played;
  take(table, left, play);
  revoke && !table.leading() ? table.record_revoke(play) : table.record(play);
}

// The most of the led suit that a seat other than the viewer can still hold.
Cards most_of_suit(const View& view, int seat) {
  if (!view.cards_held(seat)) return {};
  Cards cards = view.unseen() & view.trick.suit;
  for (int other = 0; other < view.players(); ++other)
    if (other != seat && other != view.seat) cards = cards.without(view.shown[other]);
  for (int width = 3; width; --width)
    if (view.lacks(seat, view.order.suit_of(view.trick.suit), width))
      cards -= Cards::of(cards.at_least(width));
  return cards;
}

// More cards only add duties, so the most and the least that a seat can hold refute most
// impossible follows without a search for a deal. That fails if a third copy can protect a pair.
void check_unseen_follow(const View& view, int seat) {
  if (view.rules.hides_pairs()) return;
  const Cards play = view.plays[seat];
  if (view.revoked >> seat & 1) {
    if (view.follows(most_of_suit(view, seat) + play).allows(play))
      throw PositionError(
          "not_a_revoke",
          "seat {} cannot have revoked: {cards} is a legal follow from any hand that it can hold",
          seat, to_text(view.order, play));
  } else if (!view.follows(view.shown[seat] + play).allows(play)) {
    throw PositionError("revoke_of_shown", "seat {seat} has shown {shown}, so {cards} is a revoke",
                        seat, to_text(view.order, view.shown[seat]), to_text(view.order, play));
  }
}

// Some state that gives the view, whatever its history. Throws PositionError if none is found.
State find_witness(View view, const Poll& poll) {
  view.history = {};
  const Sampler sampler(view);
  for (int seat = 0; seat < view.players(); ++seat)
    if (view.plays[seat] && seat != view.trick.leader && seat != view.seat)
      check_unseen_follow(view, seat);
  Random random(0);
  return sampler.draw(random, poll);
}

// The public facts that bear on where the unseen cards can be. `make_state` checks the rest.
void set_table(PublicState& table, const Position& position) {
  const int players = table.players(), plays = static_cast<int>(position.trick.size());
  if (plays >= players)
    throw PositionError("too_large", "{argument} may list at most {most} plays", "trick",
                        players - 1);
  table.order = position.order;
  table.dealer = static_cast<std::uint8_t>(checked_seat("dealer", position.dealer, players));
  table.mover = (checked_seat("turn", position.turn, players) + players - plays) % players;
  Cards left = Cards::of(kAllFaces, table.rules.decks);
  take(table, left, table.played = *position.played);
  try {
    for (const Cards play : position.trick)
      record_blindly(table, play, std::ranges::count(position.revoked, table.turn()));
  } catch (const IllegalMoveError& error) {
    throw PositionError(error.reason().after("in {argument}, ", "trick"));
  }
  std::copy_n(position.shown.begin(), std::min<int>(position.shown.size(), players),
              table.shown.begin());
  for (const Lack& lack : position.lacks) note_lack(table, lack);
}

// The cards that the viewer plays in `moves`.
Cards own_plays(View view, const std::vector<SeenMove>& moves) {
  Cards own;
  each_numbered(moves, [&](SeenMove move) {
    const bool mine = view.turn() == view.seat;
    record_blindly(view, move.played, move.revoke);
    if (mine) own += move.played;
    if (view.trick.plays == view.players()) view.mover = std::exchange(view.trick, {}).winner;
  });
  return own;
}

// For a message: the option under which hands are dealt `size` cards, if there is one.
std::string option_that_deals(const Rules& rules, int size) {
  for (const int decks : {+rules.decks, 2, 3, rules.players == 4 ? 1 : 2})
    if (const int kitty = kDeckSize * decks - size * rules.players;
        kitty >= 0 && kitty <= kLargestKitty)
      return decks == rules.decks ? concat("; the option kitty=", kitty, " deals hands of ", size)
                                  : concat("; the options decks=", decks, " and kitty=", kitty,
                                           " deal hands of ", size);
  return "";
}

// For a message: the likely reasons for a hand of the wrong size, from which `own` were played.
std::string size_hints(const View& view, int own) {
  const Rules& rules = view.rules;
  const int held = view.hand.size() + view.plays[view.seat].size();
  if (view.seat == view.dealer && held == rules.hand_size() + rules.kitty)
    return concat("; take out the ", +rules.kitty, " buried cards and give them as kitty");
  return concat(option_that_deals(rules, held + own), own ? option_that_deals(rules, held) : "",
                "; for a later part of a round, give played");
}

void set_hand(View& view, const ViewSpec& spec, bool whole_round) {
  view.hand = spec.hand;
  const int on_table = view.plays[view.seat].size(), dealt = view.rules.hand_size() - on_table;
  if (!whole_round || view.hand.size() != dealt) {
    const Cards own = own_plays(view, spec.moves);
    if (whole_round && view.hand.size() + own.size() != dealt)
      throw PositionError("hand_size",
                          "the hand has {given} cards, but seat {seat} holds {held}{}{}",
                          view.hand.size(), view.seat, dealt - own.size(),
                          own ? concat(" after the moves and ", dealt, " before") : "",
                          size_hints(view, own.size()));
    Cards left = Cards::of(kAllFaces, view.rules.decks);
    for (const Cards cards : {view.hand, own}) take(view, left, cards);
    view.hand += own;
  }
  view.hand_size = static_cast<std::uint8_t>(view.hand.size() + on_table);
  if (view.trick.shape.size > view.hand_size)
    throw PositionError("too_few_to_follow", "the hand has {given} cards, too few to follow {owed}",
                        view.hand.size(), view.trick.shape.size);
}

void set_kitty(View& view, const ViewSpec& spec) {
  view.kitty = spec.table.kitty;
  const bool deals = view.seat == view.dealer;
  const std::int64_t buried = spec.buried.value_or(view.rules.kitty);
  if (buried < 0 || buried > kLargestKitty)
    throw PositionError(out_of_range("buried", buried, 0, kLargestKitty));
  if (view.kitty && !deals)
    throw PositionError("kitty_unseen", "only the dealer, seat {dealer}, has seen the kitty",
                        view.dealer);
  if (deals && view.kitty.size() != buried)
    throw PositionError(
        "burial_size", "the dealer buried {owed} cards, but kitty lists {given}{}", buried,
        view.kitty.size(),
        view.kitty && !spec.buried ? "; the option kitty sets the number for a game" : "");
  view.buried = static_cast<std::uint8_t>(buried);
}

// Shows a failed throw, so that the unit it forced can be led.
void fail_throw(State& state, SeenMove move) {
  const Order& order = state.order;
  const auto text = [&](Cards cards) { return to_text(order, cards); };
  if (!state.leading() || !is_throw(order, move.tried))
    throw IllegalMoveError("not_a_throw", "{cards} is not a throw, so it cannot have failed",
                           text(move.tried));
  if (read_units(order, move.tried, [&](Unit unit) { return unit.cards() != move.played; }))
    throw IllegalMoveError("not_a_unit", "{cards} is no unit of {tried}", text(move.played),
                           text(move.tried));
  state.shown[state.turn()] = state.shown[state.turn()].united(move.tried);
  state.penalize(state.turn(), state.rules.failed_throw_penalty);
}

// The mover must be able to hold the cards.
HandFacts<Cards> facts_after(const View& view, Cards played) {
  HandFacts<Cards> facts = view.facts;
  for (HandFact<Cards>& fact : facts)
    if (fact.seat == view.turn())
      fact = {fact.seat, fact.holds.without(played), fact.lacks.without(played)};
  return facts;
}

// This looks at the table before the trick is gathered, which would forget the follow.
void check_by_sampling(View view, SeenMove move, const Poll& poll) {
  view.facts = facts_after(view, move.played);
  record_blindly(view, move.played, move.revoke);
  find_witness(view, poll);
}

View play_seen(const View& view, SeenMove move, const Poll& poll) {
  State state = view.known();
  const int seat = view.turn();
  const Cards cards = move.tried ? move.tried : move.played;
  Cards& hand = state.hands[seat];
  if (!view.is_over() && seat != view.seat) {
    hand = hand.united(cards);  // a part of its hand
    if (hand.size() > view.cards_held(seat))
      throw IllegalMoveError("too_few_held", "seat {seat} has only {held} cards", seat,
                             view.cards_held(seat));
    View holding = view;
    holding.shown[seat] = hand;
    holding.history = {};
    Sampler{holding};
  }
  // What a part of a hand forbids, the whole forbids too, unless it has a triple to protect.
  if (seat != view.seat && !view.leading() && (move.revoke || view.rules.hides_pairs()))
    check_by_sampling(view, move, poll);
  else
    (move.revoke ? check_revoke : check_move)(state, hand, cards);
  if (move.tried)
    fail_throw(state, move);
  else if (state.leading() && really_led(state.rivals(), cards) != cards)
    throw IllegalMoveError("throw_failed",
                           "the throw {cards} must have failed: give it as (tried, led)",
                           to_text(view.order, cards));
  if (view.seat != view.dealer) {  // at the end, nothing else is unseen
    const Cards unseen = view.unseen() - (seat == view.seat ? Cards{} : move.played);
    if (unseen.size() == view.buried) state.kitty = unseen;
  }
  move.revoke ? state.revoke(move.played) : state.play(move.played);
  View next(state, view.seat);
  next.history = view.history.then({view, cards, move.revoke});
  next.facts = facts_after(view, move.played);
  return next;
}

// The bids alone, once they are checked. At the start of a round they also say what is shown.
RoundHistory::Bids read_bids(const Rules& rules, ViewSpec& spec) {
  Position& table = spec.table;
  Auction auction;
  auction.rules = rules;
  auction.order = Order(table.order.level(), kNoTrump);
  RoundHistory::Bids bids;
  for (const auto& [seat, given] : *spec.bids) {
    if (!given) continue;
    const Cards cards = auction.order.convert(given, table.order);
    auction.turn = checked_seat("the seat of a bid", seat, rules.players);
    auction.check(cards, cards);
    auction.show(cards);
    bids.emplace_back(seat, given);
  }
  if (auction.bidder && auction.suit_named(auction.bid) != table.order.trump())
    throw PositionError("trump_not_bid", "trump is not the suit of the bid, {bid}",
                        to_text(auction.order, auction.bid));
  if (!table.played && !spec.unseen && table.trick.empty() && table.shown.empty())
    for (int seat = 0; seat < rules.players; ++seat)  // a dealer may have buried its bid
      table.shown.push_back(seat == table.dealer && rules.kitty
                                ? Cards{}
                                : table.order.convert(auction.shown[seat], auction.order));
  return bids;
}

}  // namespace

View after_seen(const View& view, SeenMove move, const Poll& poll) {
  try {
    const View next = play_seen(view, move, poll);
    find_witness(next, poll);
    return next;
  } catch (const PositionError& error) {
    throw IllegalMoveError(
        error.reason().after("{move} cannot have been played: ", to_text(view.order, move.played)));
  }
}

View make_view(const Rules& rules, ViewSpec spec, const Poll& poll) {
  View view;
  view.rules = rules;
  view.seat = checked_seat("seat", spec.seat, rules.players);
  Position& position = spec.table;
  refuse_played_with_unseen(position.played && spec.unseen);
  const RoundHistory start = spec.bids ? RoundHistory(read_bids(rules, spec)) : RoundHistory();
  const bool whole_round = !position.played && !spec.unseen;
  position.played = position.played.value_or(Cards{});
  set_table(view, position);
  set_hand(view, spec, whole_round);
  set_kitty(view, spec);
  if (spec.unseen) {
    Cards gathered = Cards::of(kAllFaces, rules.decks) - view.played;
    for (const Cards cards : {view.hand, view.kitty, *spec.unseen}) take(view, gathered, cards);
    view.played += *(position.played = gathered);
  }

  const State witness = find_witness(view, poll);
  position.hands.assign(witness.hands.begin(), witness.hands.begin() + view.players());
  position.kitty = witness.kitty;
  view = {make_state(rules, position), view.seat};
  view.history = start;
  each_numbered(spec.moves, [&](SeenMove move) {
    if (poll) poll();
    view = after_seen(view, move, poll);
  });
  return view;
}

View knowing(View view, const HandFact<Cards>& fact, const Poll& poll) {
  require_other_seat(fact.seat, view.seat);
  view.facts.push_back(fact);
  find_witness(view, poll);
  return view;
}

}  // namespace shangyou::shengji
