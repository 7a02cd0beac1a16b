#include "shangyou/infer/grounds.hpp"

#include <cmath>

#include "shangyou/infer/determinization.hpp"

namespace shangyou {
namespace {

// A fact must be worth this much of a win where it is true, and leave at most this share of the
// move's whole lead to the other worlds.
constexpr double kLeastEffect = 0.2, kMostElsewhere = 0.15;
// Of the sampled worlds that confirm it, in which it must be so many standard errors from luck.
constexpr double kFewestWorlds = 5, kDoubt = 2.5;
// A fact that is nearly always true, or hardly ever, tells nothing.
constexpr double kLikeliest = 0.8, kRarest = 0.01;

// A move's lead where a condition is met, and elsewhere.
struct Split {
  Moments met, unmet;

  // The share of the lead's variance that it explains is in proportion to the square of this.
  double clarity() const {
    return met.weight && unmet.weight
               ? (met.mean() - unmet.mean()) * std::sqrt(met.weight * unmet.weight)
               : 0;
  }
  bool decides(double win_size) const {
    const double chance = met.weight / (met.weight + unmet.weight);
    return chance >= kRarest && chance <= kLikeliest && met.mean() >= kLeastEffect * win_size &&
           unmet.sum <= kMostElsewhere * met.sum;
  }
  bool is_beyond_luck() const {
    return met.weight >= kFewestWorlds && met.mean() > kDoubt * met.error() &&
           met.mean() - unmet.mean() > kDoubt * std::hypot(met.error(), unmet.error());
  }
};

}  // namespace

void FactTable::note(std::size_t world, const StateFact& fact) {
  for (StateFact fewer = fact; fewer.number; --fewer.number)
    worlds_.try_emplace(fewer, weights_.size()).first->second[world] = true;
}

auto FactTable::deciding(std::span<const float> first, std::span<const float> other,
                         double win_size, bool are_chances,
                         const std::function<bool(const StateFact&)>& is_relevant) const
    -> std::optional<Finding> {
  struct Choice {
    const std::pair<const StateFact, std::vector<std::uint8_t>>* entry = nullptr;
    bool is_true = true, favours_first = true;

    bool is_met(std::size_t world) const { return entry->second[world] == is_true; }
  };
  const std::size_t count = weights_.size();
  const auto lead = [&](const Choice& choice, std::size_t world) {
    return (choice.favours_first ? 1 : -1) * (first[world] - other[world]);
  };
  const auto split = [&](const Choice& choice, std::size_t start, std::size_t stride) {
    Split found;
    for (std::size_t world = start; world < count; world += stride)
      (choice.is_met(world) ? found.met : found.unmet).add(lead(choice, world), weights_[world]);
    return found;
  };

  // Step 1. Choose the clearest of hundreds of facts. Half of any sample is kept out of this.
  const std::size_t stride = all_ ? 1 : 2;
  Choice best;
  double clearest = 0;
  for (const auto& entry : worlds_) {
    if (!is_relevant(entry.first)) continue;
    const Split plain = split({&entry}, 0, stride);
    for (const bool is_true : {true, false})
      for (const bool favours_first : {true, false}) {
        Split seen = is_true ? plain : Split{plain.unmet, plain.met};
        if (!favours_first) seen.met.sum *= -1, seen.unmet.sum *= -1;
        // Of facts that come to the same, the plainest is one seat's, is no denial, and is a card.
        const double plainness = 1 + 1e-6 * (2 * is_true + (entry.first.seat >= 0));
        if (!seen.decides(win_size) || seen.clarity() * plainness <= clearest) continue;
        best = {&entry, is_true, favours_first};
        clearest = seen.clarity() * plainness * (1 + 1e-9);
      }
  }
  if (!best.entry) return std::nullopt;

  // Step 2. It must hold in the other half too, where the luck that chose it plays no part.
  if (!all_)
    if (const Split fresh = split(best, 1, stride);
        !fresh.decides(win_size) || !fresh.is_beyond_luck())
      return std::nullopt;

  const Split whole = split(best, 0, 1);
  Finding found{{best.entry->first, best.is_true},
                whole.met.weight / (whole.met.weight + whole.unmet.weight),
                best.favours_first,
                are_chances,
                count};
  const auto loser = best.favours_first ? other : first;
  for (std::size_t world = 0; world < count; ++world) {
    if (!best.is_met(world))
      found.only_loss &= loser[world] > 0.999;
    else if (found.world == count || lead(best, world) > lead(best, found.world))
      found.world = world;
  }
  return found;
}

}  // namespace shangyou
