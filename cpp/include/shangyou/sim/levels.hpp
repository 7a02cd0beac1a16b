#pragma once

#include <array>

// Opponents for people. The top level is the search policy. Each of the others is the expert, but
// lapses into a beginner's habits in some of its moves.

namespace shangyou {

inline constexpr int kLevels = 8, kAlways = 1000;

// By level, from the lowest: the lapses in `kAlways` moves. `bench/ladder.py --levels` measures the
// result.
using Lapses = std::array<int, kLevels - 1>;

}  // namespace shangyou
