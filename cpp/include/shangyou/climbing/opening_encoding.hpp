#pragma once

#include "shangyou/climbing/hidden/opening_view.hpp"
#include "shangyou/env/encoding.hpp"
#include "shangyou/net/weights.hpp"

namespace shangyou::climbing {

// A move is one action.
struct NoPartialMove {};

// The fields of a tribute, in any game that has one. cards(name, paid) adds one of cards.
template <class Cards, class Field, class CardsField>
void tribute_fields(const Exchanges<Cards>* tribute, int viewer, int players, Field field,
                    CardsField cards) {
  std::span<const typename Exchanges<Cards>::Exchange> exchanges;
  if (tribute) exchanges = tribute->exchanges();
  const auto seats = [&](const char* name, auto role) {
    field(name, players, [&](int ahead) {
      return std::ranges::count(exchanges, (viewer + ahead) % players, role);
    });
  };
  seats("payers", &Exchanges<Cards>::Exchange::payer);
  seats("receivers", &Exchanges<Cards>::Exchange::receiver);
  Cards paid{};
  for (const auto& exchange : exchanges) paid += exchange.paid;
  cards("paid", paid);
}

// The auction and the tribute for a learner; see shangyou::OpeningEncoding. Their actions are each
// Bid, and then each rank as a card of the tribute.
struct OpeningEncoding {
  static constexpr int kBids = static_cast<int>(Bid::kGrab) + 1, kMoreActions = kBids + kRanks;

  int players = 0, first_action = 0;

  static View table_in(const OpeningView& view);

  template <class Field>
  void each_field(const OpeningView& view, Field field) const {
    phase_field(field, view.tribute ? view.tribute->phase() : Phase::kBidding);
    field("bids", players,
          [&](int ahead) { return latest_bid(view, (view.seat + ahead) % players); });
    tribute_fields<Hand>(view.tribute ? &*view.tribute : nullptr, view.seat, players, field,
                         [&](const char* name, Hand cards) {
                           field(name, kRanks, [=](int rank) { return count(cards, rank); });
                         });
  }

  std::vector<int> actions(const OpeningView& view, NoPartialMove) const;
  std::optional<OpeningMove> take(const OpeningView& view, NoPartialMove, int action) const;
  std::vector<ScoredAction> scores(const OpeningView& view, NoPartialMove,
                                   const net::Networks*) const;

  // For an action's features: no pattern, with a tribute's card, or with a bid from 1 as the
  // length.
  Move described(int action) const;

 private:
  int action_of(const OpeningMove& move) const;
  // From 1 for a pass, or 0 if the seat has not spoken.
  static int latest_bid(const OpeningView& view, int seat);
};

}  // namespace shangyou::climbing
