#include "shangyou/climbing/hidden/view_spec.hpp"

#include "shangyou/climbing/deal.hpp"
#include "shangyou/climbing/hidden/opening_view.hpp"
#include "shangyou/climbing/hidden/sampler.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

void set_sizes(View& view, const ViewSpec& spec) {
  const int cards = size(view.rules.deck());
  if (!spec.sizes) {
    if (spec.table.played.value_or(0) || spec.table.to_beat || spec.unseen)
      throw PositionError("needs_sizes",
                          "once cards have been played, sizes must say how many each seat holds");
    if (hand_sizes_vary(view.rules))
      throw PositionError(
          "needs_sizes",
          "{} cards do not go evenly among {} players, so sizes must say how many each was dealt",
          cards, view.players());
    for (int seat = 0; seat < view.players(); ++seat)
      view.sizes[seat] = hand_size(view.rules, seat);
    return;
  }
  require_one_for_each_seat(view.players(), spec.sizes->size(), "sizes");
  for (int seat = 0; seat < view.players(); ++seat) {
    const std::int64_t held = (*spec.sizes)[seat];
    if (held < 0 || held > cards)
      throw PositionError(out_of_range("each of sizes", held, 0, cards));
    view.sizes[seat] = static_cast<std::uint8_t>(held);
  }
}

// Throws PositionError if none fits.
void require_a_deal(const View& view) {
  const Sampler sampler(view);
  Random random(0);
  if (view.rules.must_answer) sampler.draw(random);
}

// The view in which `position`, with some deal of the unseen cards, has passed every check.
View checked(View view, Position position) {
  Hand left = view.rules.deck();
  for (const Hand cards : {view.hand, *position.played, position.to_beat})
    take(view.rules, left, cards);
  view.played = *position.played + position.to_beat;
  view.shown = position.shown;
  Random random(0);
  const State witness = Sampler(view).draw(random);
  position.hands.assign(witness.hands.begin(), witness.hands.begin() + view.players());
  // The witness knew nothing of the passes on the table, so those are checked for the view instead.
  Rules lenient = view.rules;
  lenient.must_answer = false;
  State state = make_state(lenient, position);
  state.rules = view.rules;
  view = {state, view.seat};
  if (view.rules.must_answer) require_a_deal(view);
  return view;
}

// Once the mover's size is what the move leaves.
void record(View& view, const Move& move) {
  view.history = view.history.then({view, move});
  if (view.rules.last_card) view.turns.note_cards_left(view.sizes[view.turn()]);
  view.record(move, !view.sizes[view.turn()]);
}

void take_from(HandFact<Hand>& fact, Hand played) {
  const Hand lacked = fact.lacks;
  note_play(fact, {played});
  if (const Ranks disproved = ranks_in(lacked) & ~ranks_in(fact.lacks))
    throw PositionError("holds_what_it_lacks",
                        "seat {seat} holds {cards}, which it is known to lack", fact.seat,
                        to_text(cards_of(lacked, disproved)));
}

// Plays a move of a seat whose hand is not known.
void record_unseen(View& view, const Laid& laid) {
  const Hand cards = laid.cards;
  const int seat = view.turn(), kept = view.sizes[seat] - size(cards);
  if (!view.is_over() && kept < 0)
    throw IllegalMoveError("too_few_held", "seat {seat} has only {held} cards", seat,
                           view.sizes[seat]);
  Hand left = view.rules.deck() - view.played;
  if (!view.is_over()) take(view.rules, left, cards);
  // A 3 stands for the cards that it keeps.
  const Move move = read_move(view, cards + (kept ? kThree : 0), laid);
  if (view.rules.ends_on_three() && !kept && !count(cards, 0))
    throw IllegalMoveError("out_without_three", "seat {seat} cannot go out without a 3", seat);
  view.sizes[seat] = static_cast<std::uint8_t>(kept);
  for (HandFact<Hand>& fact : view.facts)
    if (fact.seat == seat) take_from(fact, cards);
  record(view, move);
}

// Some hand of the viewer's size that leaves the other facts possible.
Hand any_hand(const View& view, const Position& table) {
  Hand pool =
      without(without(without(view.rules.deck(), *table.played), table.to_beat), table.shown);
  Hand hand = view.seat ? 0 : table.shown;
  while (pool && size(hand) < view.sizes[view.seat]) {
    const Hand card = only(hand ? highest_rank(pool) : lowest_rank(pool));  // one 3, for Puke
    hand += card;
    pool -= card;
  }
  return hand;
}

// The cards that the viewer plays in `moves`. Whose turn it is depends on no hand but its size.
Hand own_plays(View view, const ViewSpec& spec) {
  view.hand = any_hand(view, spec.table);
  view = checked(view, spec.table);
  Hand own = 0;
  each_numbered(spec.moves, [&](const Laid& laid) {
    const bool mine = view.to_move();
    record_unseen(view, laid);
    if (mine) own += laid.cards;
  });
  return own;
}

DealHistory history_of(const Rules& rules, const DealHistory::Bids& bids) {
  const Auction auction = auction_of(rules, bids);
  if (!auction.is_over() || auction.bidder() != 0)
    throw PositionError("not_landlords_auction",
                        "the bids must be a whole auction, passes included, that seat 0 wins: "
                        "the seats of a view are numbered from the landlord");
  return DealHistory(bids);
}

}  // namespace

View after_seen(View view, const Laid& laid) {
  const Hand cards = laid.cards;
  try {
    if (view.to_move()) {
      const Move move = read_move(view, view.hand, laid);
      view.sizes[view.seat] = static_cast<std::uint8_t>(size(view.hand -= cards));
      record(view, move);
      return view;
    }
    record_unseen(view, laid);
    require_a_deal(view);
  } catch (const PositionError& error) {
    throw IllegalMoveError(
        error.reason().after("{move} cannot have been played: ", cards ? to_text(cards) : "pass"));
  }
  return view;
}

View make_view(const Rules& rules, ViewSpec spec) {
  View view;
  view.rules = rules;
  view.seat = checked_seat("seat", spec.seat, rules.players);
  refuse_played_with_unseen(spec.table.played && spec.unseen);
  set_sizes(view, spec);
  spec.table.played = spec.table.played.value_or(0);
  view.hand = spec.hand;
  if (const int before = view.sizes[view.seat]; size(view.hand) != before) {
    const Hand own = spec.moves.empty() ? 0 : own_plays(view, spec);
    if (size(view.hand) + size(own) != before)
      throw PositionError("hand_size", "the hand has {given} cards, but seat {seat} holds {held}{}",
                          size(view.hand), view.seat, before - size(own),
                          own ? concat(" after the moves and ", before, " before") : "");
    Hand left = rules.deck();
    for (const Hand cards : {view.hand, own}) take(rules, left, cards);
    view.hand += own;
  }
  if (spec.unseen) {
    Hand& played = *(spec.table.played = rules.deck());
    for (const Hand cards : {view.hand, *spec.unseen, spec.table.to_beat})
      take(rules, played, cards);
  }
  view = checked(view, spec.table);
  if (spec.bids) view.history = history_of(rules, *spec.bids);
  each_numbered(spec.moves, [&](const Laid& laid) { view = after_seen(view, laid); });
  return view;
}

View knowing(View view, const HandFact<Hand>& fact, const Poll&) {
  require_other_seat(fact.seat, view.seat);
  view.facts.push_back(fact);
  require_a_deal(view);
  return view;
}

}  // namespace shangyou::climbing
