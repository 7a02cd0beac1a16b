#include "shangyou/guandan/tribute.hpp"

#include "shangyou/guandan/notation.hpp"

namespace shangyou::guandan {

Tribute::Tribute(int first_out, int payer, bool both, int deal_level)
    : Exchanges{first_out, 1 + both}, level(deal_level) {
  all[0] = {both ? payer % 2 : payer, winner};
  if (both) all[1] = {partner_of(all[0].payer), partner_of(winner)};
}

bool Tribute::is_resisted(const Hands& hands) const {
  int jokers = 0;
  for (const Exchange& exchange : exchanges())
    jokers += hands[exchange.payer].copies(only(kBigJoker));
  return jokers == 2;
}

Faces Tribute::faces_above(int power) const {
  Faces faces = 0;
  while (++power < kRanks) faces |= faces_of(only(rank_with_power(power, level)));
  return faces & kDeck.faces();
}

// Those that are given back, if the hand has any.
Faces Tribute::low_faces() const { return faces_of(kAllRanks & ~above(kTen) & ~only(level)); }

Faces Tribute::choices(Cards hand) const {
  const Faces held = hand.faces() & ~(is_paid() ? 0 : wild_face(level));
  if (is_paid() && held & low_faces()) return held & low_faces();
  const Faces ordered = by_power(held, level);
  const int power = is_paid() ? lowest_rank(ordered) : highest_rank(ordered);
  return held & faces_of(only(rank_with_power(power, level)));
}

std::vector<Move> Tribute::moves(Cards hand) const {
  std::vector<Move> moves;
  for (Faces left = choices(hand); left; left &= left - 1)
    moves.push_back(single(Cards::of(lowest_bit(left))));
  return moves;
}

Move Tribute::checked(Cards hand, Cards cards) const {
  if (cards.size() != 1)
    throw IllegalMoveError("tribute_size", "seat {seat} must give one card, not {given}", turn(),
                           cards.size());
  if (!hand.contains(cards))
    throw IllegalMoveError("not_held", "seat {seat} does not hold {cards}", turn(), to_text(cards));
  if (choices(hand) & cards.faces()) return single(cards);
  const std::string allowed = join(card_names(Cards::of(choices(hand))), " or ");
  if (is_paid())
    throw IllegalMoveError("return_too_high",
                           "the card given back must be from 2 to 10 and not of the level, or else "
                           "of the lowest rank: {cards}",
                           allowed);
  throw IllegalMoveError("tribute_not_highest", "the tribute must be the highest card, {cards}{}",
                         allowed,
                         hand.faces() & wild_face(level) ? ", and is never a wild one" : "");
}

void Tribute::play(const Move& move, State& deal, Events<Move>* events) {
  if (payers == 2 && chosen == 1) {
    // The winner takes the higher card, or between equals that of the seat which plays after it.
    const auto claim = [&](int index, Cards card) {
      return std::pair(power(card), all[index].payer == (winner + 1) % kPlayers);
    };
    if (claim(1, move.cards) > claim(0, all[0].paid)) std::swap(all[0].receiver, all[1].receiver);
  }
  choose(move.cards, deal.hands, events, single);
  deal.turns.turn = static_cast<std::uint8_t>(leader());
}

Tribute Tribute::seen_by(int seat) const {
  Tribute seen = *this;
  if (chosen % payers && mover_of(chosen - 1) != seat) {
    Exchange& waiting = seen.all[exchange_of(chosen - 1)];
    (is_paid() ? waiting.returned : waiting.paid) = {};
  }
  return seen;
}

HandFacts<Cards> Tribute::facts() const {
  HandFacts<Cards> facts;
  if (!is_paid()) return facts;
  for (const auto& [payer, receiver, paid, chosen_back] : exchanges()) {
    const Cards returned = is_over() ? chosen_back : Cards();
    // A payer with a second big joker would have resisted.
    const Faces gone = (faces_above(power(paid)) | only(kBigJoker)) & ~wild_face(level);
    facts.push_back({payer, returned, Cards::of(gone) + (returned & gone)});
    const bool had_none_low = returned && !(returned.faces() & low_faces());
    const Faces lower =
        had_none_low ? low_faces() | (kDeck.faces() & ~faces_above(power(returned) - 1)) : 0;
    facts.push_back({receiver, paid.without(returned), Cards::of(lower)});
  }
  return facts;
}

}  // namespace shangyou::guandan
