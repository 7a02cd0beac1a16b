#pragma once

#include <vector>

#include "shangyou/climbing/exchanges.hpp"
#include "shangyou/core/hand_facts.hpp"
#include "shangyou/guandan/state.hpp"

namespace shangyou::guandan {

// Tribute opens each later deal of a match. A move is a single.
struct Tribute : climbing::Exchanges<Cards> {
  int level = 0;

  Tribute() = default;
  // With `both`, the payer's partner pays too.
  Tribute(int first_out, int payer, bool both, int deal_level);
  // After a deal that is over.
  Tribute(const Race& end, int deal_level)
      : Tribute(end.order[0], end.order[kPlayers - 1], end.teams_stake(kRace) == 3, deal_level) {}

  // Do the payers hold both big jokers, so that nobody pays?
  bool is_resisted(const Hands& hands) const;

  // The faces from which the mover, who has this hand, chooses.
  Faces choices(Cards hand) const;
  std::vector<Move> moves(Cards hand) const;
  // Throws an IllegalMoveError that says which rule is broken.
  Move checked(Cards hand, Cards cards) const;
  void play(const Move& move, State& deal, Events<Move>* events = nullptr);

  // Without a card that another seat has chosen and that is not yet shown.
  Tribute seen_by(int seat) const;
  // What the cards that are shown tell of the hands.
  HandFacts<Cards> facts() const;

  bool operator==(const Tribute&) const = default;

 private:
  int power(Cards card) const { return power_of(lowest_rank(card.faces()), level); }
  Faces faces_above(int power) const;
  Faces low_faces() const;
};

}  // namespace shangyou::guandan
