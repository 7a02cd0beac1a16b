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

}  // namespace shangyou::shengji
