#include "shangyou/climbing/tribute.hpp"

#include "shangyou/climbing/position.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

Move single(int rank) { return {only(rank), kSingle, 1, static_cast<std::uint8_t>(rank)}; }

}  // namespace

int Tribute::cards_held(const Rules& rules, int seat) const {
  return hand_size(rules, (seat + rules.players - winner) % rules.players) + gained(seat);
}

std::vector<Move> Tribute::moves(Hand hand) const {
  std::vector<Move> moves;
  for (int rank = is_paid() ? 0 : highest_rank(hand); rank < kRanks; ++rank)
    if (count(hand, rank)) moves.push_back(single(rank));
  return moves;
}

Move Tribute::checked(Hand hand, Hand cards) const {
  if (size(cards) != 1)
    throw IllegalMoveError("tribute_size", "seat {seat} must give one card, not {given}", turn(),
                           size(cards));
  if (without(cards, hand))
    throw IllegalMoveError("not_held", "seat {seat} does not hold {cards}", turn(), to_text(cards));
  if (const Hand highest = only(highest_rank(hand)); !is_paid() && cards != highest)
    throw IllegalMoveError("tribute_not_highest", "the tribute must be the highest card, {cards}",
                           to_text(highest));
  return single(lowest_rank(cards));
}

void Tribute::play(const Move& move, State& deal, Events<State::OpeningMove>* events) {
  choose(move.cards, deal.hands, events, [](Hand card) { return single(lowest_rank(card)); });
  deal.turns.turn = static_cast<std::uint8_t>(leader());
}

HandFacts<Hand> Tribute::facts(const Rules& rules) const {
  const auto& [payer, receiver, paid, returned] = all[0];
  // Above what it paid, the payer has only the card that it took back.
  Hand too_many = 0;
  for (int rank = lowest_rank(paid) + 1; rank < kRanks; ++rank)
    if (const int copies = count(returned, rank) + 1; copies <= count(rules.deck(), rank))
      too_many += copies * only(rank);
  HandFacts<Hand> facts;
  facts.push_back({.seat = payer, .holds = returned, .lacks = too_many});
  facts.push_back({.seat = receiver, .holds = without(paid, returned)});
  return facts;
}

}  // namespace shangyou::climbing
