#pragma once

#include <optional>
#include <vector>

#include "shangyou/guandan/hidden/sampler.hpp"
#include "shangyou/guandan/tribute.hpp"
#include "shangyou/sim/move_log.hpp"

namespace shangyou::guandan {

// What one seat knows before the first lead: during a tribute, or before the deal.
struct OpeningView {
  using Move = guandan::Move;

  Rules game;
  int seat = 0, level = 0;
  Cards hand{};
  std::optional<Tribute> tribute{};  // as the viewer sees it

  const Rules& rules() const { return game; }
  bool is_waiting() const { return !tribute; }  // for the cards
  int turn() const { return tribute->turn(); }
  bool to_move() const { return tribute && turn() == seat; }
  int cards_held(int holder) const { return tribute ? kHandSize + tribute->gained(holder) : 0; }
  // The viewer's moves: none unless it is to move.
  std::vector<Move> moves() const { return to_move() ? tribute->moves(hand) : std::vector<Move>(); }

  // Of the hands in a tribute. Its draws may still be ones that would have resisted.
  Sampler sampler() const;

  bool operator==(const OpeningView&) const = default;
};

// The viewer is about to make the move.
void log_opening(MoveLog& log, const OpeningView& view, const Move& move);

// What a person at the table can tell.
struct OpeningSpec {
  std::int64_t seat = 0;
  int level = 0;
  Cards hand{};
  std::optional<std::int64_t> winner{};
  std::vector<std::int64_t> payers{};
  std::vector<Cards> moves{};  // with no card for one that is not yet shown
};

// Throws PositionError.
OpeningView make_opening_view(const Rules& rules, const OpeningSpec& spec);

}  // namespace shangyou::guandan
