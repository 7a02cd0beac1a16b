#include "shangyou/guandan/hidden/opening_view.hpp"

#include "shangyou/guandan/notation.hpp"

namespace shangyou::guandan {
namespace {

Tribute unpaid_tribute(const OpeningSpec& spec) {
  std::vector<int> payers;
  for (const auto payer : spec.payers) payers.push_back(checked_seat("payers", payer, kPlayers));
  const int winner = checked_seat("winner", spec.winner.value_or(0), kPlayers);
  const bool both = payers.size() == 2 && payers[0] == partner_of(payers[1]) &&
                    !Rules::same_side(payers[0], winner);
  if (!spec.winner || !(both || (payers.size() == 1 && payers[0] != winner)))
    throw PositionError(
        "wrong_tribute",
        "a tribute has a winner, and as payers one other seat or both of its opponents");
  return {winner, payers[0], both, spec.level};
}

// Could the viewer have been dealt a hand that made its own moves legal, and a tribute due?
bool fits_own_hand(const OpeningView& view) {
  const Tribute& tribute = *view.tribute;
  Tribute unpaid = tribute;
  unpaid.chosen = 0;
  Hands dealt;
  Cards& hand = dealt[view.seat] = view.hand;
  for (const auto& [payer, receiver, paid, returned] : tribute.exchanges()) {
    if (payer == view.seat && tribute.is_paid()) hand += paid;
    if (payer == view.seat && paid && !(unpaid.choices(hand) & paid.faces())) return false;
    if (payer != view.seat && tribute.is_paid()) dealt[payer] = paid;
    if (receiver == view.seat && tribute.is_paid() && !hand.contains(paid)) return false;
    if (receiver == view.seat && returned && !(tribute.choices(hand) & returned.faces()))
      return false;
    if (paid.faces() & wild_face(view.level)) return false;
  }
  return kDeck.contains(hand) && !tribute.is_resisted(dealt);
}

}  // namespace

Sampler OpeningView::sampler() const {
  View view;
  view.rules = game;
  view.level = static_cast<std::uint8_t>(level);
  view.turns.live = seat_bit(kPlayers) - 1;
  view.seat = seat;
  view.hand = hand;
  for (int holder = 0; holder < kPlayers; ++holder) view.sizes[holder] = cards_held(holder);
  for (const HandFact<Cards>& fact : tribute->facts())
    if (fact.seat != seat) view.facts.push_back(fact);
  return Sampler(view);
}

OpeningView make_opening_view(const Rules& rules, const OpeningSpec& spec) {
  OpeningView view{rules, checked_seat("seat", spec.seat, kPlayers), spec.level, spec.hand};
  if (!spec.hand && !spec.winner && spec.payers.empty() && spec.moves.empty()) return view;
  Tribute tribute = unpaid_tribute(spec);
  const int moves = static_cast<int>(spec.moves.size());
  if (moves >= 2 * tribute.payers)
    throw PositionError("wrong_tribute", "this tribute is over after {} cards", 2 * tribute.payers);
  State unread;
  for (const Cards card : spec.moves) {
    const bool is_hidden =
        tribute.chosen == moves - 1 && moves % tribute.payers && tribute.turn() != view.seat;
    if (card.size() > 1 || (!card && !is_hidden))
      throw PositionError("wrong_tribute",
                          "each move of a tribute is one card, or None while it is another seat's "
                          "and not yet shown");
    tribute.play({{}, card}, unread);
  }
  view.tribute = tribute.seen_by(view.seat);
  if (view.hand.size() != view.cards_held(view.seat))
    throw PositionError("hand_size", "the hand has {given} cards, but seat {seat} holds {held}",
                        view.hand.size(), view.seat, view.cards_held(view.seat));
  if (!fits_own_hand(view))
    throw PositionError("wrong_tribute", "with this hand, the tribute cannot have gone so");
  view.sampler();  // which throws if no deal fits
  return view;
}

}  // namespace shangyou::guandan
