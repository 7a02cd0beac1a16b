#include "shangyou/climbing/bots/beginner.hpp"

#include <climits>

namespace shangyou::climbing {

Move beginner_move(const View& view) {
  const auto reluctance = [&](const Move& move) {
    if (move.cards == view.hand) return INT_MIN;
    const bool overlooked = move.pattern != kSet && move.length > 1;  // a chain
    const bool hoarded = move.doubles_stake() || (move.pattern == kSet && count(move.cards, 0));
    const int height = view.turns.leading() ? move.rank : -move.rank;
    const int jokers = move.pattern == kSet ? size(cards_of(move.cards, kJokers)) : 0;
    return 10'000 * (overlooked + hoarded) + 1000 * jokers + 20 * height - size(move.cards);
  };
  Move best;
  each_play(view.rules, view.hand, view.turns.top, [&](const Move& move) {
    if (best.is_pass() || reluctance(move) < reluctance(best)) best = move;
    return true;
  });
  return best;
}

Lapses lapses_of(const Rules& rules) {
  if (rules.plays_sets()) return {735, 600, 470, 360, 255, 155, 70};
  return {1000, 790, 605, 450, 305, 175, 55};
}

}  // namespace shangyou::climbing
