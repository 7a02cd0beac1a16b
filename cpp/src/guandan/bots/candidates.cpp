#include "shangyou/guandan/bots/candidates.hpp"

namespace shangyou::guandan {
namespace {

// A hand of no more cards may part with any of them.
constexpr int kShortHand = 11;

class Candidates {
 public:
  Candidates(Cards hand, int level, const Reading& top, const Cut& cut, std::vector<Move>& moves)
      : plays_(hand, level, top),
        level_(level),
        cut_(cut),
        moves_(moves),
        is_short_(hand.size() <= kShortHand),
        most_wild_(is_short_ ? kMostWild : !top.is_pass()) {
    const Cards wanted = Cards::of(plays_.flush_faces()).united(cut.in_flushes);
    by_reluctance_ = {plays_.naturals() - wanted, wanted - cut.in_flushes, cut.in_flushes};
  }

  void list() {
    plays_.each_reading([&](const Reading& reading) {
      if (reading.pattern == kRocket)
        moves_.emplace_back(reading, kDeck & kJokers);
      else if (reading.pattern == kStraightFlush)
        add_flushes(reading);
      else if (reading.pattern == kBomb)
        add_bomb(reading);
      else if (reading.is_chain())
        add_chain(reading);
      else if (reading.pattern == kTrioPair)
        add_trio_pairs(reading);
      else
        add(reading, pick(reading.rank, reading.size), most_wild_);
      return true;
    });
  }

 private:
  // So many natural cards of a rank, or all that there are.
  Cards pick(int rank, int cards) const {
    Cards picked;
    for (const Cards pile : by_reluctance_)
      for (Cards left = pile & faces_of(only(rank)); left && cards; --cards) {
        const Cards card = Cards::of(lowest_bit(left.faces()));
        picked += card;
        left -= card;
      }
    return picked;
  }

  void add(const Reading& reading, Cards naturals, int most_wild) {
    if (const int wilds = reading.size - naturals.size();
        wilds <= std::min(most_wild, plays_.wilds()))
      moves_.emplace_back(reading, naturals + Cards::of(wild_face(level_), wilds));
  }

  void add_flushes(const Reading& flush) {
    for (int suit = 0; suit < kSuits; ++suit)
      add(flush, Cards::of(plays_.naturals().faces() & flush.body() << suit), kMostWild);
  }

  // The whole rank, what the chains leave of it, or else the shortest that wild cards make.
  void add_bomb(const Reading& bomb) {
    const int held = count(plays_.counts(), bomb.rank),
              loose = count(cut_.loose, bomb.height(level_));
    if (bomb.size != held && bomb.size != loose && (bomb.size < held || bombed_ & only(bomb.rank)))
      return;
    bombed_ |= only(bomb.rank);
    add(bomb, pick(bomb.rank, bomb.size), kMostWild);
  }

  void add_chain(const Reading& chain) {
    Cards naturals;
    for (Ranks left = chain.body(); left; left &= left - 1)
      naturals += pick(lowest_rank(left), chain.width());
    if (chain.pattern == kStraight && !may_be_plain_straight(naturals.low)) {
      const Faces other =
          lowest_bit(plays_.naturals().faces() & faces_of(ranks_in(naturals.low)) & ~naturals.low);
      if (!other) return;
      naturals = (naturals & ~faces_of(ranks_in(other))) + Cards::of(other);
    }
    add(chain, naturals, is_short_ ? kMostWild : 1);
  }

  // With the two lowest loose pairs, or failing that with the lowest cards that make one.
  void add_trio_pairs(const Reading& trio) {
    const Ranks others = ~only(trio.height(level_));
    const Counts held = by_power(plays_.counts(), level_);
    const Ranks loose = exactly(cut_.loose, 2) & others;
    Ranks pairs = lowest_bit(loose) | lowest_bit(loose & (loose - 1));
    if (!pairs) pairs = lowest_bit(at_least(held, 2) & ~at_least(held, kShortestBomb) & others);
    if (is_short_) pairs = (at_least(held, 2) | (ranks_in(held) & kSuitedRanks)) & others;
    const Cards body = pick(trio.rank, trio.width());
    for (; pairs; pairs &= pairs - 1)
      add(trio, body + pick(rank_with_power(lowest_rank(pairs), level_), 2), most_wild_);
  }

  const Plays plays_;
  int level_;
  const Cut& cut_;
  std::vector<Move>& moves_;
  bool is_short_;
  int most_wild_;  // outside chains and bombs
  std::array<Cards, 3> by_reluctance_;
  Ranks bombed_ = 0;
};

}  // namespace

void list_candidates(Cards hand, int level, const Reading& top, const Cut& cut,
                     std::vector<Move>& moves) {
  if (hand.size() <= kLongestBomb)
    if (const auto all = as_one_play(hand, level, top)) return moves.push_back(*all);
  Candidates(hand, level, top, cut, moves).list();
  if (!top.is_pass()) moves.emplace_back();
}

}  // namespace shangyou::guandan
