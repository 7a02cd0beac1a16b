#include "shangyou/search/strategy_builder.hpp"

#include <stdexcept>

namespace shangyou {

std::vector<Condition> telling_apart(std::vector<StateFacts> wanted,
                                     std::vector<StateFacts> barred) {
  constexpr std::size_t kMostCounted = 200;
  std::vector<Condition> conditions;
  while (!barred.empty()) {
    // Step 1. List what is true of the first wanted position and not of the first barred one.
    std::vector<Condition> choices;
    const auto add = [&](const StateFacts& has, const StateFacts& lacks, bool is_true) {
      for (StateFact fact : has) {
        if (is_among(fact, lacks)) continue;
        // The fewest copies that tell them apart.
        for (StateFact fewer = fact;
             fact.is_about_a_hand() && --fewer.number && !is_among(fewer, lacks);)
          fact = fewer;
        choices.push_back({fact, is_true});
      }
    };
    add(wanted[0], barred[0], true);
    add(barred[0], wanted[0], false);
    if (choices.empty()) throw std::logic_error("two positions have the same facts");

    // Step 2. Take the one that keeps the most wanted positions and the fewest barred ones.
    const auto share_meeting = [&](const std::vector<StateFacts>& positions,
                                   const Condition& condition) {
      const std::size_t counted = std::min(positions.size(), kMostCounted);
      double met = 0;
      for (std::size_t index = 0; index < counted; ++index)
        met += condition.is_met(positions[index * positions.size() / counted]);
      return met / counted;
    };
    const Condition best = std::ranges::max(choices, {}, [&](const Condition& choice) {
      return share_meeting(wanted, choice) - share_meeting(barred, choice);
    });
    conditions.push_back(best);
    for (auto* positions : {&wanted, &barred})
      std::erase_if(*positions, [&](const StateFacts& facts) { return !best.is_met(facts); });
  }
  return conditions;
}

}  // namespace shangyou
