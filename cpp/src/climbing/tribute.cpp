#include "shangyou/climbing/tribute.hpp"

#include "shangyou/climbing/position.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

Move single(int rank) { return {only(rank), kSingle, 1, static_cast<std::uint8_t>(rank)}; }

}  // namespace

int Tribute::cards_held(const Rules& rules, int seat) const {
  const int dealt = hand_size(rules, (seat + rules.players - winner) % rules.players);
  return paid && !returned ? dealt + (seat == winner) - (seat == payer) : dealt;
}

std::vector<Move> Tribute::moves(Hand hand) const {
  std::vector<Move> moves;
  for (int rank = paid ? 0 : highest_rank(hand); rank < kRanks; ++rank)
    if (count(hand, rank)) moves.push_back(single(rank));
  return moves;
}

Move Tribute::checked(Hand hand, Hand cards) const {
  if (size(cards) != 1)
    throw IllegalMoveError("tribute_size", "seat {seat} must give one card, not {given}", turn(),
                           size(cards));
  if (without(cards, hand))
    throw IllegalMoveError("not_held", "seat {seat} does not hold {cards}", turn(), to_text(cards));
  if (const Hand highest = only(highest_rank(hand)); !paid && cards != highest)
    throw IllegalMoveError("tribute_not_highest", "the tribute must be the highest card, {cards}",
                           to_text(highest));
  return single(lowest_rank(cards));
}

void Tribute::play(const Move& move, State& deal) {
  deal.hands[turn()] -= move.cards;
  deal.hands[taker()] += move.cards;
  deal.turns.turn = static_cast<std::uint8_t>(payer);
  (paid ? returned : paid) = move.cards;
}

HandFacts<Hand> Tribute::facts(const Rules& rules) const {
  // Above what it paid, the payer has only the card that it took back.
  Hand too_many = 0;
  for (int rank = lowest_rank(paid) + 1; rank < kRanks; ++rank)
    if (const int copies = count(returned, rank) + 1; copies <= count(rules.deck(), rank))
      too_many += copies * only(rank);
  HandFacts<Hand> facts;
  facts.push_back({.seat = payer, .holds = returned, .lacks = too_many});
  facts.push_back({.seat = winner, .holds = without(paid, returned)});
  return facts;
}

}  // namespace shangyou::climbing
