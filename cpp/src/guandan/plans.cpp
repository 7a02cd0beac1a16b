#include "shangyou/guandan/plans.hpp"

#include <utility>

namespace shangyou::guandan {
namespace {

constexpr int kFreeWildCost = -9, kFlushCost = -18;

// By its cards and its power.
constexpr auto kGroupCosts = [] {
  std::array<std::array<std::int8_t, kRanks>, kLongestBomb + 1> costs{
      {{},
       {13, 13, 12, 12, 12, 11, 11, 10, 9, 8, 6, 3, 0, -4, -9},
       {12, 12, 11, 11, 10, 10, 9, 8, 7, 5, 3, 0, -5, -10, -19},
       {11, 11, 10, 10, 9, 8, 7, 6, 5, 3, 1, -3, -8}}};
  for (int cards = kShortestBomb; cards <= kLongestBomb; ++cards)
    for (int power = 0; power < kRanks; ++power)
      costs[cards][power] = static_cast<std::int8_t>(4 - 4 * cards - power / 4);
  return costs;
}();

// The same for two powers at once, by their byte of the counts.
constexpr auto kByteCosts = [] {
  std::array<std::array<std::int8_t, 256>, 8> costs{};
  for (int power = 0; power < kRanks; ++power)
    for (int byte = 0; byte < 256; ++byte)
      costs[power / 2][byte] += kGroupCosts[std::min(count(byte, power % 2), kLongestBomb)][power];
  return costs;
}();

constexpr int chain_cost(const Reading& chain) {
  if (chain.pattern == kStraightFlush) return kFlushCost - chain.rank / 4;
  return (chain.pattern == kStraight    ? 14
          : chain.pattern == kPairChain ? 10
                                        : 7) -
         chain.rank * 3 / 4;
}

// Makes bombs with the wild cards, and returns what the groups then cost.
int settle(Counts& loose, int& wilds) {
  Ranks trios = exactly(loose, 3), pairs = exactly(loose, 2) & kSuitedRanks;
  for (; wilds && trios; --wilds, trios &= trios - 1) loose += lowest_bit(trios);
  if (wilds == kMostWild && pairs) {
    loose += std::exchange(wilds, 0) * lowest_bit(pairs);
    pairs &= pairs - 1;
  }
  int cost = kFreeWildCost * wilds;
  for (int byte = 0; byte < 8; ++byte) cost += kByteCosts[byte][loose >> 8 * byte & 255];
  for (; trios && pairs; trios &= trios - 1, pairs &= pairs - 1)  // each trio takes a low pair
    cost -= std::max<int>(kGroupCosts[2][lowest_rank(pairs)], 0);
  return cost;
}

}  // namespace

// What some chains leave of a hand.
struct Plans::Rest {
  Counts counts;
  Cards unflushed;  // the natural cards, less only those of straight flushes
  int wilds;

  explicit Rest(const Plays& hand)
      : counts(hand.counts()), unflushed(hand.naturals()), wilds(hand.wilds()) {}

  // False, and no change, if it lacks the chain.
  bool take(const Chain& chain) {
    constexpr Counts kGuards = kAllRanks * 8;  // a chain takes at most 3, so 8 cards count as 7
    const Counts capped = counts - at_least(counts, 8);
    if ((((capped | kGuards) - chain.naturals) & kGuards) != kGuards || chain.wilds > wilds ||
        chain.suited & ~unflushed.faces())
      return false;
    counts -= chain.naturals;
    unflushed -= Cards::of(chain.suited);
    wilds -= chain.wilds;
    return true;
  }

  int cost(int level) const {
    Counts loose = by_power(counts, level);
    int free = wilds;
    return settle(loose, free);
  }
};

// Tries sets of the hand's chains, each of which takes wild cards only for what the whole hand
// lacks.
class Plans::Search {
 public:
  Search(Plans& plans, const Plays& hand) : plans_(plans) {
    for (int suit = 0; suit < kSuits; ++suit)
      for (Ranks tops = hand.flush_tops(suit); tops; tops &= tops - 1) {
        const Reading flush(kStraightFlush, lowest_rank(tops), kStraightLength);
        const Faces faces = flush.body() << suit & hand.naturals().faces();
        add(flush, faces >> suit, faces);
      }
    for (const auto& [pattern, length] :
         {std::pair(kStraight, 5), {kPairChain, 3}, {kTrioChain, 2}}) {
      const int width = kBodyWidth[pattern];
      for (Ranks tops = chain_tops(hand.counts(), width, length, std::min(hand.wilds(), 1)); tops;
           tops &= tops - 1) {
        const Reading chain(pattern, lowest_rank(tops), width * length);
        const Counts whole = chain.body() * width;
        add(chain, whole - climbing::without(whole, hand.counts()), 0);
      }
    }
  }

  void extend(const Rest& rest, int first, int chains_cost, int parents_cost) {
    plan_.cost = chains_cost + rest.cost(plans_.level_);
    keep();
    if (plan_.cost > parents_cost + kMostSetback || plan_.size == Cut::kMostChains) return;
    const int cost = plan_.cost;
    for (int index = first; index < size_ && tries_ < kMostTries; ++index) {
      Rest less = rest;
      if (!less.take(chains_[index])) continue;
      ++tries_;
      plan_.chains[plan_.size++] = chains_[index];
      extend(less, index, chains_cost + chains_[index].cost, cost);
      --plan_.size;
    }
  }

 private:
  // A chain that makes the hand this much worse is seldom made good by a second.
  static constexpr int kMostSetback = 22;
  static constexpr int kMostTries = 400;

  void add(const Reading& reading, Counts naturals, Faces suited) {
    if (size_ == std::ssize(chains_)) return;
    chains_[size_++] = {naturals, suited, reading,
                        static_cast<std::int8_t>(reading.size - climbing::size(naturals)),
                        static_cast<std::int8_t>(chain_cost(reading))};
  }

  void keep() {
    auto& best = plans_.plans_;
    if (plans_.kept_ == kKept && plan_.cost >= best.back().cost) return;
    plans_.kept_ = std::min(plans_.kept_ + 1, kKept);
    int place = plans_.kept_ - 1;
    for (; place && best[place - 1].cost > plan_.cost; --place) best[place] = best[place - 1];
    best[place] = plan_;
  }

  Plans& plans_;
  std::array<Chain, 48> chains_;
  int size_ = 0, tries_ = 0;
  Plan plan_;
};

Plans::Plans(Cards hand, int level) : hand_(hand), level_(level) {
  const Plays plays(hand, level);
  Search(*this, plays).extend(Rest(plays), 0, 0, INT16_MAX);
  best_ = cut(plans_[0], Rest(plays), {});
}

const Plans& Plans::of(Cards hand, int level) {
  constexpr int kSlotBits = 6;
  thread_local std::array<Plans, 1 << kSlotBits> slots;
  Plans& slot = slots[hash_step(hand.hash(level), hand.faces() >> 31) >> (64 - kSlotBits)];
  if (slot.hand_ != hand || slot.level_ != level) slot = Plans(hand, level);
  return slot;
}

// Keeps those of the plan's chains that were not just played, and that the rest still has.
Cut Plans::cut(const Plan& plan, Rest rest, const Reading& played) const {
  Cut cut;
  bool skipped = false;
  for (const Chain& chain : std::span(plan.chains).first(plan.size)) {
    if ((chain.reading == played && !std::exchange(skipped, true)) || !rest.take(chain)) continue;
    cut.chain_room[cut.chain_count++] = chain.reading;
    cut.cost += chain.cost;
    cut.in_flushes += Cards::of(chain.suited);
  }
  cut.loose = by_power(rest.counts, level_);
  cut.wilds = rest.wilds;
  cut.cost += settle(cut.loose, cut.wilds);
  return cut;
}

Cut Plans::after(const Move& move) const {
  if (move.is_pass()) return best_;
  const Rest rest(Plays(hand_ - move.cards, level_));
  Cut best = cut(plans_[0], rest, move);
  for (int index = 1; index < kept_; ++index)
    if (const Cut other = cut(plans_[index], rest, move); other.cost < best.cost) best = other;
  return best;
}

}  // namespace shangyou::guandan
