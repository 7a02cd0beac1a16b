#include "shangyou/shengji/bots/search.hpp"

#include "shangyou/sim/adviser.hpp"
#include "shangyou/sim/search_policy.hpp"

namespace shangyou::shengji {

Advice<Move> advise(const View& view, const AdviceRequest& request, const Poll& poll) {
  return Adviser<Engine>({view, Goal::of}, request, poll).advise();
}

Move search_move(const View& view, int effort, Word seed, const Poll& poll) {
  if (view.count_moves() == 1) return greedy_move(view);
  return search<Engine>({view, Goal::of}, effort, seed, poll);
}

}  // namespace shangyou::shengji
