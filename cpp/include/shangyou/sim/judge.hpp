#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>

#include "shangyou/net/network.hpp"

// The expert as advice and the search policy consult it.

namespace shangyou {

template <class Move>
struct Scored {
  Move move;
  std::int32_t score;  // in units of net::kOutputOne

  float logit() const { return static_cast<float>(score) / net::kOutputOne; }
};

// How a deal is likely to end for one seat.
struct Outlook {
  double win;         // the chance that its side wins
  double score;       // its place, or the attackers' points
  double utility;     // what the expert plays for: about 1 for a win, and 0 for a loss
  double payoff = 0;  // Dou Dizhu's, leaving out the raises that the playout did not reach
};

template <class J>
concept Forecaster = requires(typename J::World world, const typename J::Move move) {
  // For a seat, after this move and about so many more by the expert.
  { J::outlook(world, int{}, move, int{}) } -> std::same_as<Outlook>;
};

template <class J>
concept ExpertJudge = Forecaster<J> && requires(typename J::World world) {
  // The moves that the expert would think of. They are valid until the next call on this thread.
  { J::scores(world) } -> std::same_as<std::span<const Scored<typename J::Move>>>;
  // A move that makes the mover's win certain from its own view.
  { J::certain_win(world) } -> std::same_as<std::optional<typename J::Move>>;
  // Mends what a fair shuffle for this viewer gets wrong about the choices made before play.
  J::make_plausible(world, int{});
};

// The same on every machine, which std::exp is not. It is within 1% for x from -4 to 0.
inline float portable_exp(float x) {
  double power = 1 + std::max(x, -60.0f) / 1024.0;
  for (int times = 0; times < 10; ++times) power *= power;
  return static_cast<float>(power);
}

}  // namespace shangyou
