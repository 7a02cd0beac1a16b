#pragma once

#include <optional>

#include "shangyou/climbing/goal.hpp"
#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/core/game.hpp"

namespace shangyou::climbing {

// A small ending in which the viewer, who is to move, can place every card and force a gain.
class OpenEnding {
 public:
  static constexpr int kMostCards = 24;  // in all the hands

  // Nothing if cards are hidden, if there are too many, or if the viewer can force nothing. The
  // others may still err then, which the expert's network knows more about than the solver does.
  static std::optional<OpenEnding> of(const View& view);

  // Does the move keep the best result that the viewer can force?
  bool is_kept_by(const Move& move) const { return score_of(after(state_, move)) == score_; }

 private:
  OpenEnding(const State& state, const Goal& goal)
      : state_(state), goal_(goal), score_(score_of(state)) {}

  int score_of(const State& state) const;

  State state_;
  Goal goal_;
  int score_;
};

}  // namespace shangyou::climbing
