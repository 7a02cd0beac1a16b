#include "shangyou/shengji/bots/greedy.hpp"

#include <algorithm>
#include <climits>

#include "shangyou/shengji/bots/candidates.hpp"
#include "shangyou/shengji/bots/certain_win.hpp"

namespace shangyou::shengji {
namespace {

template <class Cost>
Faces cheapest_face(Faces faces, Cost cost) {
  Faces best = 0;
  for (int least = INT_MAX; faces; faces &= faces - 1)
    if (const int price = cost(lowest_bit(faces)); price < least) {
      least = price;
      best = lowest_bit(faces);
    }
  return best;
}

// As many cheap cards as the shape has, from a pool that is `enough` for it, which are still
// enough.
template <class Enough, class Cost>
Cards cheapest(Cards pool, const Shape& shape, Enough enough, Cost cost) {
  if (!shape.pairs) {
    Cards taken;
    for (int count = 0; count < shape.size; ++count)
      taken += Cards::of(cheapest_face((pool - taken).faces(), cost));
    return taken;
  }
  // Keeps back the dearest cards. One that the shape needs now is needed by every smaller pool.
  for (Faces undecided = pool.faces(); pool.size() > shape.size;) {
    const Faces dearest = cheapest_face(undecided, [&](Faces face) { return -cost(face); });
    const bool spare = enough(pool - Cards::of(dearest));
    if (spare) pool -= Cards::of(dearest);
    undecided &= spare ? pool.faces() : ~dearest;
  }
  return pool;
}

template <class Cost>
Cards cheapest(const Order& order, Cards pool, const Shape& shape, Cost cost) {
  return cheapest(pool, shape, [&](Cards cards) { return holds(order, cards, shape); }, cost);
}

// What the cost of a card rises by for each point on it.
constexpr int kKeepPoints = 4, kGivePoints = -4;

class Player {
 public:
  explicit Player(const View& view)
      : view_(view),
        order_(view.order),
        hand_(view.hand),
        unseen_(view.unseen()),
        rivals_(order_, {&unseen_, 1}) {}

  Cards lead() const {
    if (const Cards cards = best_in_safe_suits([&](Faces suit) { return sure_winners(suit); }))
      return cards;
    if (const Cards cards = best_in_safe_suits([&](Faces suit) { return best_pairs(suit); }))
      return cards;
    if (const Cards cards = best_pairs(order_.trumps())) return cards;
    for (int suit = 0; suit < kTrumps; ++suit)
      if (const Faces held = hand_.faces() & order_.suit_faces(suit);
          held && partner_ruffs(suit) && !opponent_ruffs(suit, view_.players() - 1))
        return Cards::of(cheapest_face(held, cost(kGivePoints)));
    const Faces small =
        hand_.faces() & order_.trumps() & ~(kLevelFaces | kJokers | order_.fives() | order_.tens());
    return Cards::of(cheapest_face(small ? small : hand_.faces(), cost(kKeepPoints)));
  }

  Cards follow() const {
    const Trick& trick = view_.trick;
    const Follows follows = view_.follows(hand_);

    const bool partner_leads = Rules::same_side(trick.winner, view_.seat);
    if (partner_leads && holds_up(trick.strength)) return discard(follows, kGivePoints);
    if (const Cards cards = worthwhile_win(follows)) return cards;
    return discard(follows, kKeepPoints);
  }

  std::array<Cards, 6> plausible_follows() const {
    const Follows follows = view_.follows(hand_);
    const Faces higher = order_.faces_on(above(bit(view_.trick.strength)));
    return {discard(follows, kKeepPoints),
            discard(follows, kGivePoints),
            discard(follows, 0),
            winning_play(follows, higher, cost(kKeepPoints)),
            winning_play(follows, higher, cost(kGivePoints)),
            winning_play(follows, kAllFaces, [&](Faces face) { return -order_.step(face); })};
  }

  Cards bury() const {
    const Cards weak = hand_ & ~order_.trumps() & ~top_plain_faces() & ~hand_.pairs();
    const auto keeping = [&](Faces face) {
      const int length = (hand_ & order_.suit_faces(order_.suit_of(face))).size();
      return cost(kKeepPoints)(face) + 4 * length + (face & weak.faces() ? 0 : 30);
    };
    return cheapest(order_, hand_, {.size = view_.rules.kitty, .first = {}}, keeping);
  }

 private:
  // How much it hurts to part with a card.
  struct Cost {
    const Player& player;
    int per_point;

    int operator()(Faces face) const {
      const Order& order = player.order_;
      const int step = order.step(face);
      return step + (face & order.trumps() ? 30 + 2 * step : 0) +
             (face & player.hand_.pairs() ? 12 : 0) + per_point * order.points(Cards::of(face));
    }
  };
  Cost cost(int per_point) const { return {*this, per_point}; }

  Faces top_plain_faces() const {
    return order_.rank_faces(order_.level() == kAce ? kKing : kAce) & ~order_.trumps();
  }
  int still_to_play() const { return view_.players() - 1 - view_.trick.plays; }

  // Is one of every other seat, from `from` to `to` seats on, known to be able to ruff?
  bool ruffs(int suit, int from, int to) const {
    for (int ahead = from; ahead <= to; ahead += kSides) {
      const int seat = (view_.seat + ahead) % view_.players();
      const bool is_void = view_.lacks(seat, suit) || !(unseen_ & order_.suit_faces(suit));
      if (is_void && !view_.lacks(seat, kTrumps)) return bool(unseen_ & order_.trumps());
    }
    return false;
  }
  bool opponent_ruffs(int suit, int seats) const { return ruffs(suit, 1, seats); }
  bool partner_ruffs(int suit) const { return ruffs(suit, kSides, view_.players() - 1); }

  // The largest lead that `pick` finds in a plain suit that no opponent is known to ruff.
  template <class Pick>
  Cards best_in_safe_suits(Pick pick) const {
    Cards best;
    for (int suit = 0; suit < kTrumps; ++suit)
      if (const Faces faces = order_.suit_faces(suit);
          hand_ & faces && !opponent_ruffs(suit, view_.players() - 1))
        if (const Cards cards = pick(faces); cards.size() > best.size()) best = cards;
    return best;
  }

  Cards sure_winners(Faces suit) const {
    const Cards cards = throwable(rivals_, suit, hand_);
    if (!cards || (view_.rules.throws && rivals_.allow(suit, cards))) return cards;
    return first_unit(order_, cards).cards();
  }

  Cards best_pairs(Faces suit) const {
    return hand_.pairs() & suit ? first_unit(order_, hand_ & suit).cards() : Cards{};
  }

  // Is the best play likely to stay the best, if it has this strength?
  bool holds_up(int strength) const {
    const Trick& trick = view_.trick;
    if (!still_to_play()) return true;
    const int suit = order_.suit_of(trick.suit);
    const bool threatened = suit != kTrumps && opponent_ruffs(suit, still_to_play());
    const Faces face = order_.faces_on(bit(strength));
    if (face & trick.suit)
      return !threatened && (trick.shape.size > 1 || face & rivals_.unbeaten(trick.suit, 1));
    return !threatened || trick.shape.size > 1 || face & rivals_.unbeaten(order_.trumps(), 1);
  }

  // The cheapest play from these faces, if it takes the trick; else no cards.
  template <class Price>
  Cards winning_play(const Follows& follows, Faces faces, Price price) const {
    const Trick& trick = view_.trick;
    const Cards pool = hand_ & faces & (hand_ & trick.suit ? trick.suit : order_.trumps());
    if (pool.size() < trick.shape.size || !holds(order_, pool, trick.shape)) return {};
    const Cards play = cheapest(order_, pool, trick.shape, price);
    return trick.beaten_by(view_.rules, order_, play) && follows.allows(play) ? play : Cards{};
  }

  Cards discard(const Follows& follows, int per_point) const {
    const auto enough = [&](Cards cards) { return follows.meets_duty(cards); };
    return follows.forced + cheapest(follows.pool, follows.duty, enough, cost(per_point));
  }

  // A play that takes the trick at a fair price, or no cards.
  Cards worthwhile_win(const Follows& follows) const {
    const Trick& trick = view_.trick;
    const Faces suit = hand_ & trick.suit ? trick.suit : order_.trumps();
    const Cards high =
        winning_play(follows, kAllFaces, [&](Faces face) { return -order_.step(face); });
    if (!high) return {};
    const Faces higher = order_.faces_on(above(bit(trick.strength)));
    const Cards rich = winning_play(follows, higher, cost(kGivePoints));
    const bool spends_trumps = suit == order_.trumps();
    for (const Cards play : {rich, high})
      if (play && holds_up(trick.strength_of(view_.rules, order_, play)) &&
          (!spends_trumps || trick.points || order_.points(play) || !(play & kJokers)))
        return play;
    if (Rules::same_side(trick.winner, view_.seat)) return {};
    if (trick.points && spends_trumps) return high;
    const Cards low = winning_play(follows, higher, cost(kKeepPoints));
    return order_.points(low) || low & kJokers ? Cards{} : low;
  }

  const View& view_;
  const Order& order_;
  Cards hand_, unseen_;
  Rivals rivals_;  // as if one seat held every unseen card
};

}  // namespace

Cards greedy_bid(const Auction& auction, Cards hand) {
  const Order& order = auction.order;
  const auto length = [&](int printed) {
    return (hand & order.suit_faces(order.place(printed))).size();
  };
  int longest = 0;
  for (int printed = 0; printed < kNoTrump; ++printed) longest = std::max(longest, length(printed));

  // Until the cards are all out it waits for a long suit, and it overbids only an opponent's.
  const int rival = auction.suit_named(auction.bid);
  if (auction.bidder && Rules::same_side(*auction.bidder, auction.turn)) return {};
  int needed = auction.closing ? 0 : std::max(longest, 4);
  if (auction.bidder) needed = std::max(longest, rival == kNoTrump ? 0 : length(rival) + 1);
  Cards best;
  for (const Cards cards : auction.moves(hand))
    if (const int printed = auction.suit_named(cards);
        printed != kNoTrump && length(printed) >= needed) {
      best = cards;
      needed = length(printed) + 1;
    }
  return best;
}

std::array<Cards, 6> plausible_follows(const View& view) {
  return Player(view).plausible_follows();
}

Cards greedy_burial(const View& view) { return Player(view).bury(); }

Move greedy_move(const View& view) { return clinching_or(view, heuristic_move(view)); }

Move heuristic_move(const View& view) {
  return view.leading() ? Player(view).lead() : Player(view).follow();
}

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
