#pragma once

#include <array>
#include <span>

#include "shangyou/sim/events.hpp"

namespace shangyou::climbing {

// The course of a tribute, in any game that has one. The payers choose a card each in seat order,
// and then their receivers do. The cards change hands, and are shown, once all of those are chosen.
// Each game says which cards may be chosen, and who receives from whom.
template <class Cards>
struct Exchanges {
  struct Exchange {
    int payer = 0, receiver = 0;
    Cards paid{}, returned{};

    bool operator==(const Exchange&) const = default;
  };

  int winner = 0;  // of the last deal
  int payers = 1;
  std::array<Exchange, 2> all{};  // in the payers' seat order
  int chosen = 0;                 // the moves so far

  std::span<const Exchange> exchanges() const { return std::span(all).first(payers); }
  bool is_paid() const { return chosen >= payers; }
  bool is_over() const { return chosen == 2 * payers; }
  Phase phase() const {
    return is_over() ? Phase::kPlaying : is_paid() ? Phase::kReturning : Phase::kPaying;
  }

  // The exchange that a move of this number is for, and the seat that makes it.
  int exchange_of(int move) const {
    const bool crossed = move >= payers && payers == 2 && all[0].receiver > all[1].receiver;
    return move % payers ^ crossed;
  }
  int mover_of(int move) const {
    return move < payers ? all[move].payer : all[exchange_of(move)].receiver;
  }
  const Cards& card_of(int move) const {
    return move < payers ? all[move].paid : all[exchange_of(move)].returned;
  }
  int turn() const { return mover_of(chosen); }
  int leader() const { return all[all[0].receiver != winner].payer; }

  // The cards that the seat holds beyond those that it was dealt.
  int gained(int seat) const {
    int cards = 0;
    for (const Exchange& exchange : exchanges())
      cards += (seat == exchange.receiver) - (seat == exchange.payer);
    return phase() == Phase::kReturning ? cards : 0;
  }

  // `as_move` makes a card the move of an event. `events` may be null.
  template <class Move, class AsMove>
  void choose(Cards card, std::span<Cards> hands, Events<Move>* events, AsMove as_move) {
    using enum EventKind;
    const bool pays = !is_paid();
    const int own = exchange_of(chosen), mover = turn();
    (pays ? all[own].paid : all[own].returned) = card;
    if (++chosen % payers) {
      if (events) events->push_back({kChoose, mover, 0, as_move(card), Disclosure::kFaceDown});
      return;
    }
    for (int later = 0; later < payers; ++later) {
      const auto& [payer, receiver, paid, returned] = all[(own + later) % payers];
      const int from = pays ? payer : receiver, to = pays ? receiver : payer;
      const Cards given = pays ? paid : returned;
      hands[from] -= given;
      hands[to] += given;
      if (events) events->push_back({pays ? kTribute : kReturn, from, to, as_move(given)});
    }
  }

  bool operator==(const Exchanges&) const = default;
};

}  // namespace shangyou::climbing
