#include "shangyou/climbing/state.hpp"

#include "shangyou/climbing/deal.hpp"

namespace shangyou::climbing {

int State::payoff_by_cards(int seat) const {
  const auto owed_by = [&](int loser) {
    const int cards = size(hands[loser]);
    return cards == 1 ? 0 : cards == hand_size(rules, loser) ? 2 * cards : cards;
  };
  int payoff = -owed_by(seat);
  for (int other = 0; other < players(); ++other)
    payoff += won(seat) * owed_by(other) +
              rules.bomb_bonus * (bombs_standing[seat] - bombs_standing[other]);
  return payoff;
}

}  // namespace shangyou::climbing
