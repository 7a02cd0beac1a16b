#pragma once

#include <cstdint>
#include <optional>

#include "shangyou/shengji/bots/recall.hpp"
#include "shangyou/shengji/hidden/opening_view.hpp"
#include "shangyou/shengji/scoring.hpp"
#include "shangyou/sim/playout.hpp"

namespace shangyou::shengji {

enum class Phase : std::uint8_t { kNaming, kBurying, kPlaying, kOver };

// A match at one of its decisions. Every move is cards in the layout of `order()`, and a pass is
// none. Each round's cards depend only on the seed, the index and the number of the round.
class Match {
 public:
  using Memory = shangyou::Memory<View, Recall>;

  Match(const Rules& rules, Word seed, Word index, Memory::Needs needs = {});

  const Rules& rules() const { return naming_.rules; }
  const Order& order() const { return naming() ? naming_.order : state_.order; }
  const Hands& hands() const { return naming() ? naming_.hands : state_.hands; }
  const Auction& auction() const { return naming_; }
  const State& state() const { return state_; }  // unless naming
  const std::optional<State>& last_round() const { return last_round_; }
  const Score& score() const { return score_; }
  Phase phase() const { return phase_; }
  int rounds() const { return rounds_; }  // finished
  int length() const { return length_; }  // in moves

  bool is_over() const { return phase_ == Phase::kOver; }
  int turn() const { return naming() ? naming_.turn : state_.turn(); }
  std::optional<int> dealer() const {
    return naming() && !rounds_ ? std::nullopt : std::optional(score_.dealer);
  }

  // What a seat knows, with the round's history: the first once cards are played, and the second
  // before that.
  View view(int seat) const { return memory_.view(state_, seat); }
  OpeningView opening_view(int seat) const;
  bool is_opening() const { return naming() || phase_ == Phase::kBurying; }

  std::uint64_t count_moves() const;

  // Visits the legal moves until `visit` returns false.
  template <class Visit>
  bool each_move(Visit&& visit) const {
    if (is_opening()) return opening_view(turn()).each_move(visit);
    return is_over() || state_.each_move(visit);
  }

  // Throws an IllegalMoveError that says which rule is broken.
  void check(Cards move) const;
  // `move` must pass `check`. The last move of a round scores it and deals the next.
  void play(Cards move);
  // Records a follow that broke its duties. Throws IllegalMoveError for any other move.
  void revoke(Cards move);

  // The same each time it is asked. The match must not be over.
  Cards choice(const Policy<State>& policy, const Poll& poll = {}) const;

 private:
  bool naming() const { return phase_ == Phase::kNaming; }
  void start_round(const Rules& rules, Random random);
  void end_naming_if_over();
  void end_round();

  Word index_;
  Word key_;  // seeds the later rounds, and the random policy
  Score score_;
  Phase phase_ = Phase::kNaming;
  int rounds_ = 0, length_ = 0;
  Naming naming_;
  State state_;
  std::optional<State> last_round_;
  Memory memory_;
  History<Auction, Cards> bids_;
};

}  // namespace shangyou::shengji
