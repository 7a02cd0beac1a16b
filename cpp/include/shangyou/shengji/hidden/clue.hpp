#pragma once

#include <vector>

#include "shangyou/shengji/hidden/view.hpp"

namespace shangyou::shengji {

// A move from which the rules prove something about the hands: another seat's follow that fell
// short of the lead, a revoke, or a throw.
struct Clue {
  PublicState table;  // with the trick that was followed, or none before a throw
  int seat = 0;
  Cards tried, played;  // they differ for a throw that failed
  bool revoke = false;
  Hands since{};  // what each seat has played from then on, this move included

  Faces suit() const;

  // Would the move have gone as it did, if the seats hold these cards now?
  bool fits(const Hands& hands) const;

  // The most copies of each face that a seat can have held before the move, if it can have held
  // three only of `tripled`. The rest of the clue is about several faces or seats at once.
  Cards most_held(int holder, Faces tripled) const;
};

// The follows in the trick being played, which a view has even without a history.
std::vector<Clue> clues_on_table(const View& view);
// Oldest first.
std::vector<Clue> clues_in_history(const View& view);

}  // namespace shangyou::shengji
