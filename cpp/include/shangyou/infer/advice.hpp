#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shangyou/core/facts.hpp"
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

// How a move stands beside the first of the advice.
enum class Verdict : std::uint8_t {
  kCertain,  // it is proved to do as well as its estimate says, and that is not the worst
  kOnly,     // there is no other
  kBest,     // clearly better than every other
  kEqual,    // the first and at least one other are about equal, and this is one of those
  kWorse     // clearly
};
inline constexpr std::array kVerdictNames = {"certain", "only", "best", "equal", "worse"};

// A fact about the unseen cards that decides between the first move of some advice and another.
template <class State>
struct Ground {
  static constexpr int kAnyOpponent = -1;  // as the fact's seat

  Condition condition;
  double chance;
  bool favours_first;  // where the condition is met; elsewhere that move is no better
  bool only_loss;      // in the worlds that were weighed, the other one lost nowhere else
  State layout;        // a world in which it decides
};

template <class Move, class State>
struct Advice {
  struct Row {
    Move move{};
    double estimate = 0, error = 0;
    Verdict verdict = Verdict::kEqual;
    std::optional<Ground<State>> ground{};
  };

  std::vector<Row> rows;  // best first
  std::uint64_t worlds = 0;
  bool solved = false;      // rather than played out
  bool exhaustive = false;  // every possible world was weighed
  bool shortlist = false;
  bool lower_is_better = false;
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
