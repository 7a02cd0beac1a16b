#include "shangyou/infer/shuffle.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "shangyou/core/errors.hpp"

namespace shangyou {
namespace {

// The product of pull ** count / count! over the holders.
template <class Pull>
double weight_of(const Shuffle::Counts& counts, int holders, Pull pull) {
  double weight = 1;
  for (int holder = 0; holder < holders; ++holder)
    for (int copy = 1; copy <= counts[holder]; ++copy) weight *= pull(holder) / copy;
  return weight;
}

}  // namespace

Shuffle::Shuffle(const std::vector<Holder>& holders, std::vector<Kind> kinds)
    : holders_(static_cast<int>(holders.size())), kinds_(std::move(kinds)) {
  for (int holder = 0; holder < holders_; ++holder) {
    room_[holder] = sizes_[holder] = holders[holder].size;
    for (Kind& kind : kinds_) {
      room_[holder] -= kind.least[holder];
      if (!sizes_[holder]) kind.most[holder] = 0;
    }
  }
  count_supply();
  if (const unsigned set = starved(0, room_)) {
    std::vector<std::string> names;
    int needed = 0;
    for (unsigned left = set; left; left &= left - 1) {
      names.push_back(holders[countr_zero(left)].name);
      needed += room_[countr_zero(left)];
    }
    throw PositionError(
        "no_deal_fits",
        "no deal fits: {} must have {} of the unseen cards, but can hold only {} of them",
        join(names, " and "), needed, supply_[set]);
  }
  choose_filler();
  fit();
}

// Every way to share out a kind's copies, with at most `room` above `least` for each holder.
template <class Take>
bool Shuffle::each_split(const Kind& kind, const Room& room, Take take) const {
  Counts counts{};
  const auto share = [&](const auto& self, int holder, int left) -> bool {
    if (holder == holders_) return left || take(counts);
    const int least = kind.least[holder];
    const int most = std::min({left, room[holder], kind.most[holder] - least});
    for (int extra = holder + 1 == holders_ ? left : 0; extra <= most; ++extra) {
      counts[holder] = static_cast<std::uint8_t>(least + extra);
      if (!self(self, holder + 1, left - extra)) return false;
    }
    return true;
  };
  return share(share, 0, kind.spare_copies());
}

void Shuffle::count_supply() {
  const unsigned sets = 1u << holders_;
  supply_.assign((kinds_.size() + 1) * sets, 0);
  std::vector<int> taken(sets);
  for (std::size_t index = kinds_.size(); index--;) {
    const Kind& kind = kinds_[index];
    const int spare = kind.spare_copies();
    for (unsigned set = 1; set < sets; ++set) {
      const int holder = countr_zero(set);
      taken[set] = std::min(spare, taken[set & (set - 1)] + kind.most[holder] - kind.least[holder]);
      supply_[index * sets + set] = supply_[(index + 1) * sets + set] + taken[set];
    }
  }
}

unsigned Shuffle::starved(std::size_t first_kind, const Room& room) const {
  const unsigned sets = 1u << holders_;
  std::array<std::uint8_t, 1 << kMostHolders> needed;
  needed[0] = 0;
  for (unsigned set = 1; set < sets; ++set) {
    needed[set] = static_cast<std::uint8_t>(needed[set & (set - 1)] + room[countr_zero(set)]);
    if (needed[set] > supply_[first_kind * sets + set]) return set;
  }
  return 0;
}

// The holders that may take all of a kind, if the others may take none; else 0.
unsigned Shuffle::open_holders(const Kind& kind) const {
  unsigned open = 0;
  for (int holder = 0; holder < holders_; ++holder) {
    if (kind.least[holder] || (kind.most[holder] && kind.most[holder] < kind.copies)) return 0;
    if (kind.most[holder]) open |= 1u << holder;
  }
  return open;
}

void Shuffle::choose_filler() {
  std::map<unsigned, int> cards;
  for (const Kind& kind : kinds_) cards[open_holders(kind)] += kind.copies;
  int best = 0;
  for (const auto& [open, count] : cards)
    if (const int reach = count * popcount(open) * popcount(open); reach > best) {
      best = reach;
      filled_ = open;
    }
  for (int index = 0; index < std::ssize(kinds_); ++index) {
    const Kind& kind = kinds_[index];
    if (filled_ && open_holders(kind) == filled_) {
      filler_.insert(filler_.end(), kind.copies, static_cast<std::uint8_t>(index));
    } else if (kind.copies) {
      auto& splits = bounded_.emplace_back(Bounded{index, {}}).splits;
      each_split(kind, room_, [&](const Counts& counts) {
        splits.push_back({counts, 0});
        return true;
      });
    }
  }
}

// Sets the splits' chances and the holders' expected cards. Returns the worst miss of a size.
double Shuffle::set_chances(const Pulls& pulls, Pulls& expected) {
  expected = {};
  for (Bounded& bounded : bounded_) {
    double total = 0, running = 0;
    for (Split& split : bounded.splits) {
      split.chance = weight_of(split.counts, holders_, [&](int at) { return pulls[at]; });
      total += split.chance;
    }
    for (Split& split : bounded.splits) {
      const double chance = split.chance / total;
      for (int holder = 0; holder < holders_; ++holder)
        expected[holder] += chance * split.counts[holder];
      running += chance;
      split.chance = running;
    }
  }
  double total = 0, miss = 0;
  for (unsigned left = filled_; left; left &= left - 1) total += pulls[countr_zero(left)];
  for (int holder = 0; holder < holders_; ++holder) {
    if (filled_ >> holder & 1)
      expected[holder] += static_cast<double>(filler_.size()) * pulls[holder] / total;
    miss = std::max(miss, std::abs(expected[holder] - sizes_[holder]));
  }
  return miss;
}

void Shuffle::fit() {
  constexpr int kMostRounds = 1000;
  constexpr double kCloseEnough = 0.2;  // cards
  Pulls pulls{}, expected{};
  std::ranges::copy(sizes_, pulls.begin());
  for (int round = 0; set_chances(pulls, expected) > kCloseEnough && round < kMostRounds; ++round)
    for (int holder = 0; holder < holders_; ++holder)
      if (sizes_[holder]) pulls[holder] *= sizes_[holder] / expected[holder];

  // The filler's likeliest split, found a card at a time. Its last card sets the scale at which
  // each holder's factor peaks there, at 1.
  Room peak{};
  double scale = 1;
  for (std::size_t card = 0; card < filler_.size(); ++card) {
    int best = -1;
    for (unsigned left = filled_; left; left &= left - 1) {
      const int holder = countr_zero(left);
      const double gain = pulls[holder] / (peak[holder] + 1);
      if (peak[holder] < sizes_[holder] && (best < 0 || gain > scale)) {
        best = holder;
        scale = gain;
      }
    }
    ++peak[best];
  }
  for (int holder = 0; holder < holders_; ++holder) {
    std::vector<double>& keep = keep_[holder];
    keep.assign(sizes_[holder] + 1, 0);
    keep[peak[holder]] = 1;
    if (!(filled_ >> holder & 1)) continue;
    const double pull = pulls[holder] / scale;
    for (int room = peak[holder]; room > 0; --room) keep[room - 1] = keep[room] * room / pull;
    for (int room = peak[holder] + 1; room <= sizes_[holder]; ++room)
      keep[room] = keep[room - 1] * pull / room;
  }
}

bool Shuffle::try_bounded(Random& random, Deal& deal, Room& room) const {
  room = sizes_;
  for (const auto& [kind, splits] : bounded_) {
    const auto split = std::ranges::upper_bound(splits.begin(), splits.end() - 1, random.fraction(),
                                                {}, &Split::chance);
    deal[kind] = split->counts;
    for (int holder = 0; holder < holders_; ++holder)
      if ((room[holder] -= split->counts[holder]) < 0) return false;
  }
  double keep = 1;
  for (int holder = 0; holder < holders_; ++holder) keep *= keep_[holder][room[holder]];
  return random.fraction() < keep;
}

Shuffle::Deal Shuffle::draw(Random& random) const {
  Deal deal{};
  Room room;
  while (!try_bounded(random, deal, room)) continue;
  std::array<std::uint8_t, kMostCards> cards;
  std::ranges::copy(filler_, cards.begin());
  random.shuffle(std::span(cards).first(filler_.size()));
  for (int holder = 0, next = 0; holder < holders_; ++holder)
    for (int left = room[holder]; left; --left) ++deal[cards[next++]][holder];
  return deal;
}

bool Shuffle::walk(std::size_t kind, const Room& room, double weight, Deal& deal,
                   const Visit& visit) const {
  if (kind == kinds_.size()) return visit(deal, weight);
  return each_split(kinds_[kind], room, [&](const Counts& counts) {
    Room left = room;
    for (int holder = 0; holder < holders_; ++holder)
      left[holder] -= counts[holder] - kinds_[kind].least[holder];
    if (starved(kind + 1, left)) return true;
    deal[kind] = counts;
    return walk(kind + 1, left, weight * weight_of(counts, holders_, [](int) { return 1.0; }), deal,
                visit);
  });
}

bool Shuffle::each(const Visit& visit) const {
  Deal deal{};
  return walk(0, room_, 1, deal, visit);
}

}  // namespace shangyou
