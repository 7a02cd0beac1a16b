#pragma once

#include <cstddef>

#include "shangyou/core/visitor.hpp"
#include "shangyou/search/budget.hpp"
#include "shangyou/search/goal.hpp"
#include "shangyou/search/memo.hpp"

namespace shangyou {

// What a Prover does when it may assume nothing of the rules. It plays the states themselves, tries
// their moves in the listed order, and finds an answer again only for an equal state. So it is
// right under any rule that the state and the goal follow. It uses one thread.
template <Goal G>
class LiteralProver {
 public:
  using State = typename G::State;
  using Move = typename State::Move;

  explicit LiteralProver(std::size_t bytes) : bytes_(bytes), table_(bytes) {}

  bool reaches(const G& goal, const State& state, int target, Budget& budget, const Poll& poll) {
    if (goal != goal_) table_ = Memo<Entry>(bytes_);
    goal_ = goal;
    Meter meter(budget, poll);
    return search(state, target, meter);
  }

  // The visitor's type is erased, so that the move generator is compiled once.
  static bool each_move(const State& state, Visitor<Move> visit) { return state.each_move(visit); }

 private:
  struct Entry {
    State state;
    Bounds score;
  };

  bool search(const State& state, int target, Meter& meter) {
    meter.count_node();
    const Word key = state.hash() | 1;
    const Entry* known = table_.find(key);
    Bounds score = known && known->state == state ? known->score : goal_.range(state);
    if (target <= score.low || target > score.high) return target <= score.low;

    const bool wanted = goal_.raises(state);
    const bool all_fail = each_move(state, [&](const Move& move) {
      return search(after(state, move), target, meter) != wanted;
    });
    const bool reached = all_fail ? !wanted : wanted;
    if (reached)
      score.low = target;
    else
      score.high = target - 1;
    table_.put(key, {state, score});
    return reached;
  }

  std::size_t bytes_;
  G goal_{};
  Memo<Entry> table_;
};

}  // namespace shangyou
