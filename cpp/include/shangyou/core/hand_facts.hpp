#pragma once

#include <vector>

#include "shangyou/core/errors.hpp"

namespace shangyou {

// What a viewer knows of another seat's hand, beyond what the play has proved.
template <class Cards>
struct HandFact {
  int seat = 0;
  Cards holds{};
  Cards lacks{};  // of each of these faces, it has fewer copies than are listed
};

template <class Cards>
struct HandFacts : std::vector<HandFact<Cards>> {
  // Like its history, they do not count in the equality of views.
  bool operator==(const HandFacts&) const { return true; }
};

inline void require_other_seat(int seat, int viewer) {
  if (seat == viewer)
    throw PositionError("own_hand", "seat {seat} is the viewer, whose hand is known", seat);
}

inline void refuse_played_with_unseen(bool both) {
  if (both)
    throw PositionError("played_and_unseen",
                        "give either played or unseen, since each tells the other");
}

}  // namespace shangyou
