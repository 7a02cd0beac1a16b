#include "shangyou/shengji/bots/recall.hpp"

namespace shangyou::shengji {
namespace {

// The highest face of a plain suit that is still out.
Faces top_left(const PublicState& table, Faces suit) {
  const Faces left = suit & ~table.order.trumps() & ~table.played.at_least(table.rules.decks);
  return left ? highest_bit(left) : 0;
}

}  // namespace

void Recall::note(const PublicState& table, Move move) {
  if (!known) return;
  const Order& order = table.order;
  const Trick& trick = table.trick;
  Faces& faces = unlikely[table.turn()];
  if (table.leading()) {
    // Who leads a losing single has no winner to cash in a plain suit.
    Faces tops = 0;
    for (int suit = 0; suit < kTrumps; ++suit) tops |= top_left(table, order.suit_faces(suit));
    if (move.size() == 1 && !(move.low & tops)) faces |= tops;
    return;
  }
  const bool ours = Rules::same_side(trick.winner, table.turn());
  const Faces best = highest_bit(table.plays[trick.winner].faces());
  const Faces top = top_left(table, trick.suit), points = order.fives() | order.tens();
  if (!ours && trick.shape.size == 1 && best & trick.suit && top > best && move.low != top)
    faces |= top;
  if (trick.beaten_by(table.rules, order, move)) return;

  // A seat gives its points to a partner who is winning, and otherwise its lowest other cards.
  const bool safe = ours && (trick.plays == table.players() - 1 || best >= top);
  for (Faces singles = move.low & ~move.high; singles;) {
    const Faces suit = order.suit_faces(order.suit_of(singles)), thrown = singles & suit;
    const Faces small = suit & ~(points | kLevelFaces | kJokers);
    if (!ours && thrown & points) faces |= small;
    if (thrown & ~points) faces |= small & (highest_bit(thrown & ~points) - 1);
    if (safe && thrown & ~points && suit != order.trumps()) faces |= suit & points;
    singles &= ~suit;
  }
}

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
