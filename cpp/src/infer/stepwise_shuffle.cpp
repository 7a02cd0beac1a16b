#include "shangyou/infer/stepwise_shuffle.hpp"

#include <algorithm>

namespace shangyou {
namespace {

// Logits are rounded to steps, and bounded so that a network rules nothing out.
constexpr int kStepsInOne = 32, kMostSteps = 8 * kStepsInOne;

// A table, since std::exp is not the same on every machine.
constexpr auto kPowersOfE = [] {
  constexpr double kOneStep = 1.0317434074991027;  // e to the power 1/32
  std::array<double, 2 * kMostSteps + 1> powers{};
  powers[kMostSteps] = 1;
  for (int steps = 1; steps <= kMostSteps; ++steps) {
    powers[kMostSteps + steps] = powers[kMostSteps + steps - 1] * kOneStep;
    powers[kMostSteps - steps] = 1 / powers[kMostSteps + steps];
  }
  return powers;
}();

}  // namespace

void Sharing::favour(int holder, const net::Outputs& logits) {
  for (int copies = std::max(least_[holder], 1); copies <= most_[holder]; ++copies) {
    const int steps = logits[output_for(copies)] / (net::kOutputOne / kStepsInOne);
    weights_[holder][copies] *= kPowersOfE[kMostSteps + std::clamp(steps, -kMostSteps, kMostSteps)];
  }
}

Sharing::Totals Sharing::totals() const {
  Totals totals;
  totals[holders_] = {1};
  for (int holder = holders_; holder--;)
    for (int left = 0; left <= copies_; ++left) {
      double total = 0;
      for (int own = least_[holder]; own <= std::min(most_[holder], left); ++own)
        total += weights_[holder][own] * totals[holder + 1][left - own];
      totals[holder][left] = total;
    }
  return totals;
}

Shuffle::Counts Sharing::draw(Random& random) const {
  const Totals all = totals();
  Shuffle::Counts counts{};
  for (int holder = 0, left = copies_; holder < holders_; left -= counts[holder++]) {
    double drawn = is_open(holder) ? random.fraction() * all[holder][left] : 0;
    for (int own = least_[holder]; own <= std::min(most_[holder], left) && drawn >= 0; ++own) {
      const double weight = weights_[holder][own] * all[holder + 1][left - own];
      if (weight > 0) counts[holder] = static_cast<std::uint8_t>(own);
      drawn -= weight;
    }
  }
  return counts;
}

double Sharing::chance(const Shuffle::Counts& counts) const {
  double product = 1;
  for (int holder = 0; holder < holders_; ++holder) product *= weights_[holder][counts[holder]];
  return product / totals()[0][copies_];
}

auto Sharing::chances() const -> std::array<ByCopies, Shuffle::kMostHolders> {
  const Totals all = totals();
  std::array<ByCopies, Shuffle::kMostHolders> chances{};
  ByCopies reaching{};  // by the copies left: the weight of the earlier holders' ways
  reaching[copies_] = 1 / all[0][copies_];
  for (int holder = 0; holder < holders_; ++holder) {
    ByCopies next{};
    for (int left = 0; left <= copies_; ++left)
      for (int own = least_[holder]; own <= std::min(most_[holder], left); ++own) {
        const double weight = reaching[left] * weights_[holder][own];
        next[left - own] += weight;
        chances[holder][own] += weight * all[holder + 1][left - own];
      }
    reaching = next;
  }
  return chances;
}

// Each holder pulls on the cards that it may take. The pulls are fitted in turn to the holders'
// room and to the kinds' copies.
StepwiseShuffle::StepwiseShuffle(const Shuffle& shuffle)
    : shuffle_(shuffle), urgency_(shuffle.kinds().size()) {
  constexpr int kRounds = 6;
  const int holders = shuffle.holders();
  ByHolder pulls{};
  std::ranges::copy(shuffle.room(), pulls.begin());
  for (int round = 0; round < kRounds; ++round) {
    ByHolder shares{};
    for (int index = std::ssize(urgency_); index--;) {
      const Shuffle::Kind& kind = shuffle.kinds()[index];
      const int spare = kind.spare_copies();
      const auto slack = [&](int holder) { return kind.most[holder] - kind.least[holder]; };
      double pull = 0;
      for (int holder = 0; holder < holders; ++holder) pull += slack(holder) ? pulls[holder] : 0;
      for (int holder = 0; holder < holders; ++holder) {
        if (!shuffle.room()[holder]) continue;
        if (slack(holder)) shares[holder] += spare / pull;
        if (slack(holder) < spare) last_bounded_ = std::max(last_bounded_, index);
        urgency_[index][holder] = shares[holder] ? 1 / shares[holder] : 0;
      }
    }
    if (last_bounded_ < 0) break;
    for (int holder = 0; holder < holders; ++holder)
      if (shares[holder]) pulls[holder] = shuffle.room()[holder] / shares[holder];
  }
}

Sharing StepwiseShuffle::sharing(int index, const Shuffle::Room& room) const {
  const Shuffle::Kind& kind = shuffle_.kinds()[index];
  const int holders = shuffle_.holders();
  const unsigned everyone = (1u << holders) - 1;
  const auto later = [&](unsigned set) { return shuffle_.supply(index + 1, set); };

  // A holder must take what the later kinds cannot give it, and keep room for what only it can
  // take.
  Sharing sharing;
  sharing.holders_ = holders;
  sharing.copies_ = kind.copies;
  int all_least = 0, all_most = 0;
  for (int holder = 0; holder < holders; ++holder) {
    const int given = kind.least[holder];
    const int reserved = later(everyone) - later(everyone ^ 1u << holder);
    all_least += sharing.least_[holder] = given + std::max(0, room[holder] - later(1u << holder));
    all_most += sharing.most_[holder] =
        std::min<int>(kind.most[holder], given + room[holder] - reserved);
  }
  for (int holder = 0; holder < holders; ++holder) {
    int &least = sharing.least_[holder], &most = sharing.most_[holder];
    const int left_by_others = kind.copies - (all_most - most);
    most = std::min(most, kind.copies - (all_least - least));
    least = std::max(least, left_by_others);
    // The ways to choose so many of the places in its room.
    double weight = 1;
    for (int copies = least; copies <= most; ++copies) {
      sharing.weights_[holder][copies] = weight;
      const int places = room[holder] - (copies - kind.least[holder]);
      weight *= urgency_[index][holder] * places / (copies + 1);
    }
  }
  return sharing;
}

Shuffle::Room StepwiseShuffle::room_after(int kind, const Shuffle::Counts& counts,
                                          Shuffle::Room room) const {
  for (int holder = 0; holder < shuffle_.holders(); ++holder)
    room[holder] -= counts[holder] - shuffle_.kinds()[kind].least[holder];
  return room;
}

}  // namespace shangyou
