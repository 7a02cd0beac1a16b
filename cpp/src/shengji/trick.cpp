#include "shangyou/shengji/trick.hpp"

namespace shangyou::shengji {

int cut_strength(ThrowCompare compare, const Order& order, const Shape& lead, Cards play) {
  if (!holds(order, play, lead)) return kNoStrength;
  if (!lead.pairs || !lead.is_throw() || compare == ThrowCompare::kHighestCard)
    return order.top(play.faces());
  // The highest place for the first unit that leaves the others theirs.
  const Form first = lead.first;
  const int pairs = lead.pairs - first.length,
            triples = lead.triples - (first.width == 3 ? first.length : 0);
  const auto tractors = lead.tractors().subspan(first.length > 1);
  int strength = kNoStrength;
  each_run(order, play.at_least(first.width), first.length, [&](Faces run) {
    if (holds(order, play & ~run, pairs, triples, tractors)) strength = order.top(run);
    return strength == kNoStrength;
  });
  return strength;
}

}  // namespace shangyou::shengji
