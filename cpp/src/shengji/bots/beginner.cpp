#include "shangyou/shengji/bots/beginner.hpp"

#include "shangyou/shengji/bots/candidates.hpp"

namespace shangyou::shengji {
namespace {

// Any trump is above any plain card.
int height_of(const Order& order, Cards cards) {
  int height = 0;
  for (Faces left = cards.faces(); left; left &= left - 1) {
    const Faces face = lowest_bit(left);
    height += cards.copies(face) * (order.step(face) + (face & order.trumps() ? kRanks : 0));
  }
  return height;
}

}  // namespace

Move beginner_move(const View& view) {
  std::vector<Cards> moves;
  list_candidates(view, moves);
  return std::ranges::max(moves, {}, [&](Cards move) {
    const int height = height_of(view.order, move);
    if (view.leading()) return move.size() == 1 ? height : -1;
    return view.trick.beaten_by(view.rules, view.order, move) ? height + 1 : -height;
  });
}

Lapses lapses_of(const Rules&) { return {950, 820, 685, 535, 380, 205, 25}; }

}  // namespace shangyou::shengji
