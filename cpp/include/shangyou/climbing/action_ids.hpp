#pragma once

#include <cstdint>
#include <vector>

#include "shangyou/climbing/rules.hpp"

namespace shangyou::climbing {

// An id for the pass and for each move that a dealt hand can make. Ids never change between
// releases. Dou Dizhu's are RLCard's, followed by any moves that house rules add. An id stands
// for cards, and `move` reads them as a lead.
class ActionIds {
 public:
  explicit ActionIds(const Rules& rules);

  int size() const { return static_cast<int>(moves_.size()); }
  const Move& move(int id) const { return moves_[id]; }

  // Throws Error for a move that only a hand larger than a deal's can make.
  int id(const Move& move) const {
    const int found = ids_[slot_of(move.cards)];
    if (found == kFree) refuse(move);
    return found;
  }

 private:
  static constexpr std::int32_t kFree = -1;

  // Where the id of these cards is, or would go.
  std::size_t slot_of(Hand cards) const {
    std::size_t slot = hash_step(0, cards ^ cards >> 31) >> (64 - slot_bits_);
    while (ids_[slot] != kFree && moves_[ids_[slot]].cards != cards)
      slot = (slot + 1) & (ids_.size() - 1);
    return slot;
  }

  void add(const Move& move);
  void add_leads(const Rules& rules, Hand hand);
  [[noreturn]] static void refuse(const Move& move);

  std::vector<Move> moves_;
  int slot_bits_;
  std::vector<std::int32_t> ids_;  // open addressing
};

}  // namespace shangyou::climbing
