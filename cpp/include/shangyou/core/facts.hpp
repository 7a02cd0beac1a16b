#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

// Simple things that a player can say of a position. Strategies branch on them, and advice gives
// them as its reasons.

namespace shangyou {

// A fact is true wherever there is at least its `number` of its subject.
struct StateFact {
  enum Kind : std::uint8_t {
    kHolds,   // the seat has copies of the card
    kSuit,    // the seat has cards of the suit, which is a letter or "trump"
    kBeats,   // the seat could beat the play
    kTable,   // the seat's play on the table is this one
    kLocked,  // the seat has passed, and may not come back in
    kFirst,   // the seat went out first
    kPlays,   // the seat's side has made plays, as far as a spring counts them
    kBombs,   // that have been played
    kPoints,  // that the attackers have
  };
  static constexpr std::array kKindNames = {"holds", "suit",  "beats", "table", "locked",
                                            "first", "plays", "bombs", "points"};

  Kind kind = kHolds;
  int seat = 0;
  std::string subject{};
  std::int64_t number = 1;

  bool is_about_a_hand() const { return kind <= kBeats; }
  auto operator<=>(const StateFact&) const = default;
};

// A family's `facts_of(state)` lists each subject with its whole number. Two states that follow
// from one position, and have the same seat to move and the same list, are alike for every
// objective.
using StateFacts = std::vector<StateFact>;

inline bool is_among(const StateFact& fact, const StateFacts& facts) {
  return std::ranges::any_of(facts, [&](const StateFact& known) {
    return known.kind == fact.kind && known.seat == fact.seat && known.number >= fact.number &&
           known.subject == fact.subject;
  });
}

// A fact, or its denial.
struct Condition {
  StateFact fact;
  bool is_true = true;

  bool is_met(const StateFacts& facts) const { return is_among(fact, facts) == is_true; }
};

}  // namespace shangyou
