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
  static constexpr int kMostCardsForTwo = 20, kMostCardsForMore = 16;
  // Under rules that allow the solver few shortcuts.
  static constexpr int kMostCardsIfSpecial = 14;

  // Nothing if cards are hidden, or if there are too many.
  static std::optional<OpenEnding> of(const View& view);

  // See `best_proven_move`.
  std::optional<Move> best_move(std::span<const Scored<Move>> liked) const;

 private:
  OpenEnding(const State& state, const Goal& goal) : state_(state), goal_(goal) {}

  State state_;
  Goal goal_;
};

}  // namespace shangyou::climbing
