#pragma once

#include <optional>
#include <span>

#include "shangyou/climbing/goal.hpp"
#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/core/game.hpp"
#include "shangyou/net/expert.hpp"

namespace shangyou::climbing {

// A small ending in which the viewer, who is to move, can place every card.
class OpenEnding {
 public:
  // In all the hands. The search has no limit and does not poll, so these keep it short.
  static constexpr int kMostCardsForTwo = 24, kMostCardsForMore = 16;
  // Under rules that allow the solver few shortcuts.
  static constexpr int kMostCardsIfSpecial = 14;

  // Nothing if cards are hidden, or if there are too many.
  static std::optional<OpenEnding> of(const View& view);

  // The first of the `liked` moves that keeps the best result that the viewer can force, or else
  // any move that does. Nothing if it can force no gain. The others may still err then, which the
  // expert's network knows more about than the solver does.
  std::optional<Move> best_move(std::span<const Scored<Move>> liked) const;

 private:
  OpenEnding(const State& state, const Goal& goal) : state_(state), goal_(goal) {}

  int score_of(const State& state) const;
  bool is_a_gain(int score) const;

  State state_;
  Goal goal_;
};

}  // namespace shangyou::climbing
