#pragma once

#include <array>
#include <cstdint>

#include "shangyou/climbing/chains.hpp"
#include "shangyou/climbing/sets.hpp"
#include "shangyou/climbing/solver/assumptions.hpp"
#include "shangyou/search/memo.hpp"

namespace shangyou::climbing {

// A hand as groups, one for each rank held, with the ranks themselves forgotten. Play depends on
// ranks in two ways only: which groups can form a chain or are jokers, which this keeps, and
// which group beats which, which a table entry's relative ranks keep. A group is *free* if it can
// be in no chain and no rocket, and otherwise *bound*.
struct HandKey {
  // A nibble a group: the bound groups in rising order, then the free ones by size and rank.
  // Patterns: the size, plus 8 if the next rank is bound too; 5 for each of two jokers held
  // together. Sets: the size, with the 3s and jokers left in their own nibbles.
  Word key = 0;
  Word ranks = 0;  // a nibble a group, lowest group first
  int groups = 0;
  std::array<std::uint16_t, kRanks + 1> below{};  // for each rank, a bit for each lower group

  HandKey() = default;

  // The hand itself, with no groups to compare.
  explicit HandKey(Hand hand) : key(hand) {}

  HandKey(const Rules& rules, Hand hand, Ranks free) {
    std::array<std::uint16_t, kRanks> group_at{};
    const auto add = [&](int rank, Word code) {
      key |= code << 4 * groups;
      ranks |= Word(rank) << 4 * groups;
      group_at[rank] = 1u << groups++;
    };
    if (!rules.plays_sets()) {
      const Ranks chained = ranks_in(hand) & ~free & ~kJokers;
      for (Ranks left = ranks_in(hand) & ~free; left; left &= left - 1) {
        const int rank = lowest_rank(left);
        add(rank, rank >= kSmallJoker ? 5 : count(hand, rank) + 8 * count(chained, rank + 1));
      }
    }
    // A bound group is never mistaken for a free one: it is flagged, or follows one that is.
    Ranks unplaced = free;
    for (int width = 1; unplaced; ++width) {
      const Ranks wider = at_least_wide(hand, width + 1);
      for (Ranks left = unplaced & ~wider; left; left &= left - 1) add(lowest_rank(left), width);
      unplaced &= wider;
    }
    if (rules.plays_sets()) key = key << 4 | cards_of(hand, kJokers | kThree);

    for (int rank = 0; rank < kRanks; ++rank) below[rank + 1] = below[rank] | group_at[rank];
  }
};

class HandKeys {
 public:
  HandKeys(const Rules& rules, const Shortcuts& shortcuts, std::size_t bytes)
      : rules_(rules),
        forgets_ranks_(shortcuts.relative_ranks),
        closable_(shortcuts.closed_gaps ? rules.chainable() : 0),
        chains_(rules),
        memo_(bytes) {}

  // The ranks of the free groups, of which only the order matters.
  Ranks free(Hand hand) const {
    return ranks_in(hand) &
           (rules_.plays_sets() ? kSetRanks
                                : ~(chains_.members(hand) | has_both_jokers(hand) * kJokers));
  }

  // The ranks among which gaps may be closed; see closed_gaps.hpp.
  Ranks closable() const { return closable_; }

  // Valid until the next call.
  const HandKey& operator[](Hand hand) {
    return memo_.get(
        hand, [&] { return forgets_ranks_ ? HandKey(rules_, hand, free(hand)) : HandKey(hand); });
  }

 private:
  Rules rules_;
  bool forgets_ranks_;
  Ranks closable_;
  Chains chains_;
  Memo<HandKey> memo_;
};

}  // namespace shangyou::climbing
