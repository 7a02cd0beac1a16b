#include "shangyou/climbing/bots/pattern_features.hpp"

namespace shangyou::climbing {

Decompositions& PatternFeatures::decompositions_for(const Rules& rules) {
  // Training changes the rules at every deal, so the usual chains have a cache of their own.
  constexpr std::size_t kBytes = 1 << 17;
  static constexpr Rules kUsual{.patterns = kEveryPattern};
  const auto key_of = [](const Rules& game) {
    return std::array<int, 3>{game.chain_top, game.allows(kStraight) * game.min_straight,
                              game.allows(kPairChain) * game.min_pair_chain};
  };
  thread_local Decompositions usual(kUsual, kBytes), other(kUsual, kBytes);
  thread_local auto other_key = key_of(kUsual);
  if (key_of(rules) == key_of(kUsual)) return usual;
  if (std::exchange(other_key, key_of(rules)) != key_of(rules))
    other = Decompositions(rules, kBytes);
  return other;
}

}  // namespace shangyou::climbing
