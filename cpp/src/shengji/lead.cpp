#include "shangyou/shengji/lead.hpp"

namespace shangyou::shengji {
namespace {

// Counts the subsets of one suit in which no unit is beaten. No unit crosses a step without a
// pair, so a subset is a row of such steps and of runs of paired steps, each judged by itself.
class UnbeatenSubsets {
 public:
  UnbeatenSubsets(const Rivals& rivals, Faces suit, Cards pool)
      : rivals_(rivals), order_(rivals.order()), suit_(suit), pool_(pool) {}

  std::uint64_t count() {
    const Faces safe = pool_.faces() & rivals_.unbeaten(suit_, 1);
    const int highest = order_.top(pool_.faces()), lowest = order_.top(lowest_bit(pool_.faces()));
    std::uint64_t from_here = 1;
    unpaired_[highest + 1] = 1;
    for (int rung = highest; rung >= lowest; --rung) {
      unpaired_[rung] = from_here << popcount(safe & order_.faces_on(bit(rung)));
      from_here = unpaired_[rung] + count_runs({}, rung);
    }
    return from_here;
  }

 private:
  // The sets in which `run` goes on with at least a pair on `rung`.
  std::uint64_t count_runs(Cards run, int rung) const {
    const Cards held = pool_ & order_.faces_on(bit(rung));
    return held.pairs() ? add_faces(run, {}, held, rung) : 0;
  }

  std::uint64_t add_faces(Cards run, Cards step, Cards left, int rung) const {
    if (!left) {
      if (!step.pairs()) return 0;
      return (rivals_.allow(suit_, run + step) ? unpaired_[rung + 1] : 0) +
             count_runs(run + step, rung + 1);
    }
    const Faces face = lowest_bit(left.faces());
    std::uint64_t total = 0;
    for (int copies = left.copies(face); copies >= 0; --copies)
      total += add_faces(run, step + Cards::of(face, copies), left & ~face, rung);
    return total;
  }

  const Rivals& rivals_;
  const Order& order_;
  Faces suit_;
  Cards pool_;
  // For each rung, the sets from there up that have no pair on it.
  std::array<std::uint64_t, 64> unpaired_;
};

}  // namespace

std::uint64_t count_throws(const Rivals& rivals, Cards hand) {
  std::uint64_t total = 0;
  for (int index = 0; index < kSuits; ++index) {
    const Faces suit = rivals.order().suit_faces(index);
    const Cards pool = throwable(rivals, suit, hand);
    if (popcount(pool.faces()) < 2) continue;
    total += UnbeatenSubsets(rivals, suit, pool).count() - 1;  // less the empty set
    each_unit(rivals.order(), pool, [&](Cards unit) {
      total -= rivals.allow(suit, unit);
      return true;
    });
  }
  return total;
}

}  // namespace shangyou::shengji
