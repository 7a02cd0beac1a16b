#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shangyou/search/budget.hpp"

// What advice and the search policy are asked with, and what advice says.

namespace shangyou {

inline constexpr std::uint64_t kMostSamples = 100'000'000;

inline constexpr int kUsualEffort = 128, kMostEffort = 100'000;

struct SearchLimits {
  int effort = kUsualEffort;  // the worlds that the search policy weighs its best moves in
  double seconds = Limits{}.seconds;
};

struct AdviceRequest {
  std::optional<std::uint64_t> samples;  // by default, about a second's worth
  Word seed = 0;
  Limits limits;  // the nodes are the solver's, over all the worlds
  int threads = 1;
};

template <class Move>
struct Advice {
  struct Row {
    Move move;
    double estimate, error;
  };

  std::vector<Row> rows;  // best first
  std::uint64_t worlds = 0;
  bool solved = false;      // rather than played out
  bool exhaustive = false;  // every possible world was weighed
  bool shortlist = false;
};

}  // namespace shangyou
