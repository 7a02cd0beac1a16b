#include "shangyou/shengji/bots/suit_lengths.hpp"

namespace shangyou::shengji {

// By iterative proportional fitting: a seat starts with the cards that it may well hold, and the
// table is scaled in turn to the sizes of the hands and to the unseen cards of the suits.
SuitLengths expected_lengths(const View& view, const Recall& recall) {
  constexpr float kUnlikely = 0.2f, kBuriedTrump = 0.05f, kTiny = 1e-3f;
  constexpr int kRounds = 2;
  const Cards unseen = view.unseen();
  SuitLengths lengths{};
  std::array<float, kSuits> totals;
  for (int suit = 0; suit < kSuits; ++suit) {
    const Cards cards = unseen & view.order.suit_faces(suit);
    totals[suit] = cards.size();
    for (int seat = 0; seat < view.players(); ++seat)
      if (!view.lacks(seat, suit))
        lengths[seat][suit] =
            totals[suit] - (1 - kUnlikely) * (cards & recall.unlikely[seat]).size();
    lengths[view.seat][suit] = totals[suit] * (suit == kTrumps ? kBuriedTrump : 1);
  }
  for (int round = 0; round < kRounds; ++round) {
    std::array<float, kSuits> sums{};
    for (int seat = 0; seat < view.players(); ++seat) {
      float sum = kTiny;
      for (const float length : lengths[seat]) sum += length;
      const int cards = seat == view.seat ? view.buried - view.kitty.size() : view.cards_held(seat);
      const float scale = cards / sum;
      for (int suit = 0; suit < kSuits; ++suit) sums[suit] += lengths[seat][suit] *= scale;
    }
    for (int suit = 0; suit < kSuits; ++suit) {
      const float scale = totals[suit] / (sums[suit] + kTiny);
      for (int seat = 0; seat < view.players(); ++seat) lengths[seat][suit] *= scale;
    }
  }
  return lengths;
}

}  // namespace shangyou::shengji
