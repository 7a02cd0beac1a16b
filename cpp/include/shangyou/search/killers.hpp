#pragma once

#include "shangyou/search/memo.hpp"

namespace shangyou {

// The move that last gave a hand its way in like circumstances. Trying it first saves listing the
// others, and steers a proof back to positions that are in the table already. Circumstances are
// hashed, so the caller must check that the move is legal.
template <class Move>
class Killers {
 public:
  explicit Killers(std::size_t bytes) : memo_(bytes) {}

  const Move* find(Word circumstances) const { return memo_.find(circumstances | 1); }
  void remember(Word circumstances, const Move& move) { memo_.put(circumstances | 1, move); }

 private:
  Memo<Move> memo_;
};

}  // namespace shangyou
