#pragma once

#include "shangyou/env/encoding.hpp"
#include "shangyou/net/weights.hpp"
#include "shangyou/shengji/hidden/opening_view.hpp"

namespace shangyou::shengji {

// An action adds a card, numbered in deck order, or else is this one, which ends a lead or a bid.
inline constexpr int kLead = kDeckSize;

template <class Visit>
void each_card_action(const Order& order, Faces faces, Visit visit) {
  for (Word left = order.to_deck(faces); left; left &= left - 1) visit(countr_zero(left));
}

// Those that lead from the chosen cards on to the move.
template <class Visit>
void each_action_between(const Order& order, Cards chosen, Cards move, Visit visit) {
  if (move == chosen) visit(kLead);
  if (move.contains(chosen)) each_card_action(order, (move - chosen).faces(), visit);
}

// Naming trump and burying for a learner; see shangyou::OpeningEncoding. A bid is made like a lead,
// so a pass is kLead alone. A burial is complete at the size of the kitty.
struct OpeningEncoding {
  static constexpr int kMoreActions = 0;

  int players = 0;

  static View table_in(const OpeningView& view);

  template <class Field>
  void each_field(const OpeningView& view, Field field) const {
    const Auction& auction = view.auction;
    phase_field(field, view.named ? Phase::kBurying : Phase::kNaming);
    field("bid", kDeckSize,
          [&](std::int8_t* row) { write_copies(auction.order.to_deck(auction.bid), row); });
    field("bidder", players,
          [&](int ahead) { return (view.seat + ahead) % players == auction.bidder; });
  }

  static std::vector<int> actions(const OpeningView& view, Cards chosen);
  static std::optional<Cards> take(const OpeningView& view, Cards& chosen, int action);
  static std::vector<ScoredAction> scores(const OpeningView& view, Cards chosen,
                                          const net::Networks* networks);
};

}  // namespace shangyou::shengji
