#include "shangyou/guandan/hidden/view_spec.hpp"

#include "shangyou/guandan/hidden/sampler.hpp"

namespace shangyou::guandan {
namespace {

Sizes sizes_in(const ViewSpec& spec) {
  if (!spec.sizes) {
    if (spec.table.played.value_or(Cards()) || spec.table.to_beat.cards || spec.unseen)
      throw PositionError("needs_sizes",
                          "once cards have been played, sizes must say how many each seat holds");
    return {kHandSize, kHandSize, kHandSize, kHandSize};
  }
  climbing::require_one_for_each_seat(kPlayers, spec.sizes->size(), "sizes");
  Sizes sizes;
  for (int seat = 0; seat < kPlayers; ++seat) {
    const std::int64_t held = (*spec.sizes)[seat];
    if (held < 0 || held > kDeck.size())
      throw PositionError(out_of_range("each of sizes", held, 0, kDeck.size()));
    sizes[seat] = static_cast<std::uint8_t>(held);
  }
  return sizes;
}

// The view in which `position`, with some deal of the unseen cards, has passed every check. If the
// viewer's hand is short of its size, any cards make it up.
View checked(View view, Position position) {
  Cards left = kDeck;
  for (const Cards cards : {view.hand, *position.played, position.to_beat.cards}) take(left, cards);
  for (; left && view.hand.size() < view.sizes[view.seat];
       left -= Cards::of(lowest_bit(left.faces())))
    view.hand += Cards::of(lowest_bit(left.faces()));
  view.played = *position.played + position.to_beat.cards;
  Random random(0);
  const State witness = Sampler(view).draw(random);
  position.hands.assign(witness.hands.begin(), witness.hands.end());
  return {make_state(view.rules, position), view.seat};
}

// Plays a move of a seat that is taken to hold its cards.
void record(View& view, const Laid& laid) {
  const int seat = view.turn(), kept = view.sizes[seat] - laid.cards.size();
  const Move move = read_move(view, laid.cards, laid);
  if (kept < 0)
    throw IllegalMoveError("too_few_held", "seat {seat} has only {held} cards", seat,
                           view.sizes[seat]);
  Cards left = kDeck - view.played;
  take(left, move.cards);
  for (HandFact<Cards>& fact : view.facts) {
    if (fact.seat != seat) continue;
    const Cards lacked = fact.lacks;
    note_play(fact, move);
    if (const Faces disproved = lacked.faces() & ~fact.lacks.faces())
      throw PositionError("holds_what_it_lacks",
                          "seat {seat} holds {cards}, which it is known to lack", seat,
                          to_text(lacked & disproved));
  }
  view.sizes[seat] = static_cast<std::uint8_t>(kept);
  view.history = view.history.then({view, move});
  view.record(move, !kept);
}

// The cards that the viewer plays in `moves`. Whose turn it is depends on no hand but its size.
Cards own_plays(View view, const ViewSpec& spec) {
  view.hand = {};
  view = checked(view, spec.table);
  Cards own;
  each_numbered(spec.moves, [&](const Laid& laid) {
    const bool mine = view.to_move();
    record(view, laid);
    if (mine) own += laid.cards;
  });
  return own;
}

}  // namespace

View after_seen(View view, const Laid& laid) {
  try {
    if (view.to_move()) view.hand -= read_move(view, view.hand, laid).cards;
    record(view, laid);
    const Sampler some_deal_fits(view);
  } catch (const PositionError& error) {
    throw IllegalMoveError(error.reason().after("{move} cannot have been played: ",
                                                laid.cards ? to_text(laid.cards) : "pass"));
  }
  return view;
}

View make_view(const Rules& rules, ViewSpec spec) {
  View view;
  view.rules = rules;
  view.seat = checked_seat("seat", spec.seat, kPlayers);
  refuse_played_with_unseen(spec.table.played && spec.unseen);
  view.sizes = sizes_in(spec);
  Cards& played = spec.table.played.emplace(spec.table.played.value_or(Cards()));
  const int held = spec.hand.size(), before = view.sizes[view.seat];
  const Cards own = held == before || spec.moves.empty() ? Cards() : own_plays(view, spec);
  if (held + own.size() != before)
    throw PositionError("hand_size", "the hand has {given} cards, but seat {seat} holds {held}{}",
                        held, view.seat, before - own.size(),
                        own ? concat(" after the moves and ", before, " before") : "");
  Cards left = kDeck;
  for (const Cards cards : {spec.hand, own}) take(left, cards);
  view.hand = spec.hand + own;
  if (spec.unseen) {
    for (const Cards cards : {*spec.unseen, spec.table.to_beat.cards}) take(left, cards);
    played = left;
  }
  view = checked(view, spec.table);
  each_numbered(spec.moves, [&](const Laid& laid) { view = after_seen(view, laid); });
  return view;
}

View knowing(View view, const HandFact<Cards>& fact, const Poll&) {
  require_other_seat(fact.seat, view.seat);
  view.facts.push_back(fact);
  const Sampler some_deal_fits(view);
  return view;
}

}  // namespace shangyou::guandan
