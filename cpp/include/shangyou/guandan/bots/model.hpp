#pragma once

#include "shangyou/guandan/bots/actor.hpp"
#include "shangyou/guandan/goal.hpp"
#include "shangyou/net/expert.hpp"

namespace shangyou::guandan {

// Guandan as the critic sees it, and what its results are worth; see ExpertModel. A forecast is the
// chance of each of the viewpoint's payoffs or a better one: -2, -1, 1, 2 and 3.
struct Model {
  using State = World;
  using Move = guandan::Move;
  using Actor = ActorFeatures;

  static constexpr int kChances = 5, kWin = 2;
  static inline const net::Dimensions& kActor = Actor::kDimensions;
  static const net::Dimensions kCritic;
  static net::ForEachNetwork<int> first_rows() { return {kActor.rows, kCritic.rows}; }

  static bool is_over(const World& world) { return world.is_over(); }
  static int turn(const World& world) { return world.turn(); }

  static void play(World& world, const Move& move) {
    world.recall.note(world, move);
    world.play(move);
  }

  static void spar(World& world, int) { world.spars = true; }

  static Actor actor(const World& world) { return {View(world, world.turn()), world.recall}; }

  // Forced passes are played first.
  static bool is_leaf(const World& world) {
    return world.turns.leading() || world.plays_of(world.hands[world.turn()]).any();
  }

  static int viewpoint(const World&, int seat) { return seat; }

  static std::optional<Forecast> result(const World& world, int seat) {
    return world.is_over() ? std::optional(forecast(world, seat, {})) : std::nullopt;
  }

  static Forecast forecast(const World& world, int seat, const Forecast& outputs) {
    Bounds left = scores_left(world);
    if (seat % 2) left = {-1 - left.high, -1 - left.low};
    Forecast chances{};
    for (int index = 0; index < kChances; ++index) {
      const int score = index - kWin;
      chances[index] = score <= left.low ? 1 : score > left.high ? 0 : sigmoid(outputs[index]);
    }
    return chances;
  }

  static Forecast error(const World&, const Forecast& forecast, const Forecast& target) {
    Forecast errors{};
    for (int index = 0; index < kChances; ++index) errors[index] = forecast[index] - target[index];
    return errors;
  }

  static float payoff(const Forecast& chances) {
    return chances[0] + chances[1] + 2 * chances[kWin] + chances[3] + chances[4] - 3;
  }

  // Half for the win and half for the payoff, and once the win is settled all for what is left.
  static float utility(const PublicState& root, const World&, const Forecast& chances, int seat) {
    if (root.finished) return (payoff(chances) + (root.won(seat) ? -1 : 3)) / 2;
    return chances[kWin] / 2 + (payoff(chances) + 3) / 12;
  }

  static void describe(const World& world, int viewer, net::Sum& input);
};

}  // namespace shangyou::guandan
