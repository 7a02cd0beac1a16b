#include "shangyou/shengji/scoring.hpp"

#include <algorithm>

#include "shangyou/shengji/state.hpp"

namespace shangyou::shengji {

Points PublicState::payoff(int seat) const {
  return round_result(rules.decks, points).payoff(!attacks(seat));
}

void Score::add_round(const Rules& rules, Points points) {
  const auto [held, rise] = round_result(rules.decks, points);
  is_over = held && level() == kAce;
  if (is_over) return;
  dealer = (dealer + (held ? kSides : 1)) % rules.players;
  // Only a side that has just held its level is free to leave a stop.
  const int stop = countr_zero((rules.must_play | bit(kAce)) & (0 - bit(level() + held)));
  levels[defenders()] = static_cast<int>(std::min<Points>(level() + rise, stop));
}

}  // namespace shangyou::shengji
