#include "shangyou/shengji/facts.hpp"

#include "shangyou/shengji/notation.hpp"

namespace shangyou::shengji {

StateFacts facts_of(const State& state) {
  const Order& order = state.order;
  StateFacts facts;
  for (int seat = 0; seat < state.players(); ++seat) {
    const Cards hand = state.hands[seat];
    for (Faces left = hand.faces(); left; left &= left - 1)
      facts.push_back({StateFact::kHolds, seat, face_text(order, lowest_bit(left)),
                       hand.copies(lowest_bit(left))});
    for (int suit = 0; suit < kSuits; ++suit)
      if (const int cards = (hand & order.suit_faces(suit)).size())
        facts.push_back({StateFact::kSuit, seat,
                         suit == kTrumps ? "trump" : std::string(1, suit_letter(order, suit)),
                         cards});
    if (state.plays[seat])
      facts.push_back({StateFact::kTable, seat, to_text(order, state.plays[seat])});
  }
  facts.push_back({StateFact::kPoints, 0, "", state.points});
  return facts;
}

// Cards and voids say this better.
StateFacts answers_to(const State&, Move) { return {}; }

std::string text_in(const State& state, Move move) { return to_text(state.order, move); }

}  // namespace shangyou::shengji
