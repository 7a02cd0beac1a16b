#pragma once

#include "shangyou/sim/determinization.hpp"

namespace shangyou {

// The "search" policy. Playouts in ever more worlds narrow the moves to a few, and the solver adds
// its word where that is cheap. The greedy move stands unless another is clearly better.
template <Engine E>
typename E::State::Move search(const Question<E>& question, int effort, Word seed,
                               const Poll& poll) {
  constexpr std::uint64_t kMostMoves = 64, kFinalists = 3, kNodesPerWorld = 400;
  constexpr double kDoubt = 0.5;  // standard errors

  const Determinization<E> determinization(question, seed, 1, poll);
  auto entries = determinization.candidates(kMostMoves);
  if (entries.size() == 1) return entries[0].move;

  std::uint64_t done = 0;
  for (const int fraction : {8, 4, 2, 1}) {
    const std::uint64_t upto = (effort + fraction - 1) / fraction;
    determinization.play_out(entries, {done, upto - done});
    determinization.keep_best(entries, std::max<std::size_t>(kFinalists, entries.size() / 2 + 1));
    done = upto;
  }
  determinization.keep_best(entries, kFinalists);
  const std::uint64_t solved = done / 2 + 1;
  determinization.solve(entries, {0, solved}, {.nodes = solved * kNodesPerWorld});

  const auto sure_gain = [&](const auto& entry) {
    const Moments& gain = entry.gain;
    return gain.weight < 2 ? gain.mean() : gain.mean() - kDoubt * gain.error();
  };
  return std::ranges::max(entries, {}, sure_gain).move;
}

}  // namespace shangyou
