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
  if (rules.plays_sets()) return {715, 580, 450, 340, 235, 135, 50};
  return {1000, 775, 585, 425, 280, 145, 25};
}

}  // namespace shangyou::climbing
