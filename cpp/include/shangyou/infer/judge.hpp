#pragma once

#include <concepts>
#include <optional>
#include <span>

#include "shangyou/net/expert.hpp"

// The expert as advice and the search policy consult it.

namespace shangyou {

// How a deal is likely to end for one seat.
struct Outlook {
  double win;             // the chance that its side wins
  double score;           // its place, or the attackers' points
  double utility;         // what the expert plays for: about 1 for a win, and 0 for a loss
  double payoff = 0;      // Dou Dizhu's
  bool foreseen = false;  // by the critic, and not played to its end
};

// Has choose() play on for about `horizon` choices after one of the viewpoint's, or until
// is_done(). It stops just after another, since the critic has learned only such positions.
template <ExpertModel M, class IsDone, class Choose>
void play_to_horizon(typename M::State& world, int viewpoint, int horizon, IsDone is_done,
                     Choose choose) {
  for (bool chose_last = true; !is_done(); M::play(world, choose())) {
    if (!M::is_leaf(world)) continue;  // forced passes cost nothing, and do not count
    if (horizon-- <= 0 && chose_last) return;
    chose_last = M::viewpoint(world, world.turn()) == viewpoint;
  }
}

template <class J>
concept Forecaster = requires(const J judge, typename J::World world, const typename J::Move move) {
  // For a seat, after this move and about so many more by the expert.
  { judge.outlook(world, int{}, move, int{}) } -> std::same_as<Outlook>;
};

template <class J>
concept ExpertJudge = Forecaster<J> && requires(const J judge, const typename J::World::View view,
                                                const decltype(J::World::recall) recall) {
  // The moves that the expert would think of. They are valid until the next call on this thread.
  { judge.scores(view, recall) } -> std::same_as<std::span<const Scored<typename J::Move>>>;
  // A move that makes the viewer's win certain.
  { judge.certain_win(view, recall) } -> std::same_as<std::optional<typename J::Move>>;
  // Null for the built-in ones.
  { judge.networks } -> std::convertible_to<const net::Networks*>;
};

}  // namespace shangyou
