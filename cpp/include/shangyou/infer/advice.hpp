#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shangyou/net/weights.hpp"
#include "shangyou/search/budget.hpp"

// What advice, reviews and the search policy are asked with, and what the first two say.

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
  bool belief = true;                       // or else fair shuffles
  const net::Networks* networks = nullptr;  // by default the built-in ones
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

// What a review says of a move that was made.
template <class Move>
struct Assessment {
  struct Estimate {
    double worth, error;
    double cost = 0;  // the least by which `advised` is better, luck aside
  };

  Estimate judged;                   // the chance of winning, the place, or the payoff
  std::optional<Estimate> chance{};  // of winning, if the move is judged by place
  std::optional<Move> advised{};
  bool is_payoff = false;
};

// The costs from which a review calls a move costly.
inline constexpr double kCostlyChance = 0.05, kCostlyPlaces = 0.1, kCostlyStakes = 0.25;

}  // namespace shangyou
