#include "shangyou/shengji/bots/candidates.hpp"

#include "shangyou/shengji/bots/features.hpp"
#include "shangyou/shengji/bots/greedy.hpp"
#include "shangyou/shengji/bots/world.hpp"

namespace shangyou::shengji {
namespace {

void add_once(std::vector<Cards>& moves, Cards move) {
  if (std::ranges::find(moves, move) == moves.end()) moves.push_back(move);
}

// The faces worth playing singly: of a suit's pointless single cards that are far from winning,
// only the lowest and the highest.
Faces distinct_singles(const Order& order, Cards pool, Cards unseen) {
  constexpr int kFarFromWinning = 3;
  Faces kept = pool.faces();
  const Faces plain = pool.low & ~pool.high & ~order.fives() & ~order.tens();
  for (int index = 0; index < kSuits; ++index) {
    const Faces suit = order.suit_faces(index);
    Faces small = plain & suit & ~(kLevelFaces | kJokers);
    while (small && (unseen & features::higher_faces(order, suit, highest_bit(small))).size() <
                        kFarFromWinning)
      small ^= highest_bit(small);
    if (small) kept &= ~(small & ~lowest_bit(small) & ~highest_bit(small));
  }
  return kept;
}

// Every unit, and in each suit the largest throw that is sure to stand, with and without its
// singles.
void list_leads(const View& view, std::vector<Cards>& moves) {
  const Order& order = view.order;
  const Cards unseen = view.unseen();
  const Faces singles = distinct_singles(order, view.hand, unseen);
  each_unit(order, view.hand, [&](Cards unit) {
    if (unit.high || unit.low & singles) moves.push_back(unit);
    return true;
  });
  const Rivals rivals(order, {&unseen, 1});
  for (int index = 0; view.rules.throws && index < kSuits; ++index) {
    const Faces suit = order.suit_faces(index);
    const Cards sure = throwable(rivals, suit, view.hand);
    for (const Cards cards : {sure, sure & sure.pairs()})
      if (cards && is_throw(order, cards) && rivals.allow(suit, cards)) add_once(moves, cards);
  }
}

// All of a few follows. Of many: the greedy one and the cheapest for several purposes, each of the
// pairs, and the greedy one with a card exchanged.
void list_follows(const View& view, std::vector<Cards>& moves) {
  constexpr std::uint64_t kFew = 12;
  const Order& order = view.order;
  const Follows follows = view.follows(view.hand);
  const Faces singles = distinct_singles(order, follows.pool, view.unseen());
  if (follows.duty.size == 1) {
    for (Faces left = singles; left; left &= left - 1)
      moves.push_back(follows.forced + Cards::of(lowest_bit(left)));
    return;
  }
  if (follows.count() <= kFew) {
    follows.each([&](Cards move) {
      moves.push_back(move);
      return true;
    });
    return;
  }
  const auto offer = [&](Cards move) {
    if (follows.allows(move)) add_once(moves, move);
  };
  const Cards greedy = heuristic_move(view);
  offer(greedy);
  for (const Cards move : plausible_follows(view)) offer(move);
  for (Faces left =
           follows.duty.size == 2 ? follows.pool.pairs() & (view.trick.suit | order.trumps()) : 0;
       left; left &= left - 1)
    offer(follows.forced + Cards::of(lowest_bit(left), 2));
  const Cards chosen = greedy - follows.forced;
  const Cards kept = greedy - Cards::of(highest_bit(chosen.low ? chosen.low : chosen.high));
  const Faces spare = (view.hand - greedy).faces() & singles;
  for (Faces left = spare & ~order.trumps() ? spare & ~order.trumps() : spare; left;
       left &= left - 1)
    offer(kept + Cards::of(lowest_bit(left)));
}

void list_burials(const View& view, std::vector<Cards>& moves) {
  const Cards plain = view.hand & ~view.order.trumps();
  for (Faces left = distinct_singles(view.order, plain ? plain : view.hand, view.unseen()); left;
       left &= left - 1)
    moves.push_back(Cards::of(lowest_bit(left)));
}

}  // namespace

void list_candidates(const View& view, std::vector<Cards>& moves) {
  if (is_burying(view, view.hand))
    list_burials(view, moves);
  else if (view.leading())
    list_leads(view, moves);
  else
    list_follows(view, moves);
}

}  // namespace shangyou::shengji
