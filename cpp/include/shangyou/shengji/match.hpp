#pragma once

#include <cstdint>
#include <optional>

#include "shangyou/shengji/bots/recall.hpp"
#include "shangyou/shengji/hidden/opening_view.hpp"
#include "shangyou/shengji/scoring.hpp"
#include "shangyou/sim/match.hpp"
#include "shangyou/sim/playout.hpp"

namespace shangyou::shengji {

enum class Phase : std::uint8_t { kNaming, kBurying, kPlaying, kOver, kDealing };

struct MatchSetup {
  std::array<int, 2> levels{};
  std::optional<int> dealer{};  // by default whoever names trump, or seat 0 if the levels differ
  std::optional<int> first{};   // to choose in a first round's draw; by default, drawn or seat 0
  bool open_bidding = false;    // every seat has its turns, so that a turn tells nothing
};

Deck::Layout layout_of(const Rules& rules);
// Throws PositionError if the rules would deal again.
void refuse_redeal(const Rules& rules, const Deck& deck);

// A match at one of its decisions, or waiting for a deck. Every move is cards in the layout of
// `order()`, and a pass is none.
class Match {
 public:
  using State = shengji::State;
  using Move = Cards;
  using Memory = shangyou::Memory<View, Recall>;

  Match(const Rules& rules, Word seed, Word index, Memory::Needs needs = {})
      : Match(rules, Shoe(seed, index), {}, needs) {}
  // Each of the decks must have passed `refuse_redeal`.
  Match(const Rules& rules, Shoe shoe, const MatchSetup& setup, Memory::Needs needs = {});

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
  bool needs_deck() const { return phase_ == Phase::kDealing; }
  int turn() const { return naming() ? naming_.turn : state_.turn(); }
  std::optional<int> dealer() const {
    return has_dealer_ ? std::optional(score_.dealer) : std::nullopt;
  }

  // What a seat knows, with the round's history: the first once cards are played, and the second
  // before that.
  View view(int seat) const { return memory_.view(state_, seat); }
  OpeningView opening_view(int seat) const;
  bool is_opening() const { return naming() || phase_ == Phase::kBurying; }

  std::uint64_t count_moves() const;
  bool has_open_bidding() const {
    return open_bidding_ && phase_ == Phase::kNaming && rules().declare == Declare::kBid;
  }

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

  // Only while it `needs_deck`, and after `refuse_redeal`.
  void deal(const Deck& deck);
  // In open bidding: the passes after which this seat, which must hold the cards already, may bid
  // them. Throws IllegalMoveError.
  int passes_before(int seat, Cards bid) const;

  // The same each time it is asked, and whether or not bidding is open. A seat must be to move.
  Cards choice(const Policy<State>& policy, const Poll& poll = {}) const;

 private:
  bool naming() const { return phase_ == Phase::kNaming || needs_deck(); }
  void start_round();
  void end_naming_if_over();
  void end_round();

  Shoe shoe_;
  std::optional<int> first_;
  bool open_bidding_, has_dealer_;
  Score score_;
  Phase phase_ = Phase::kNaming;
  int rounds_ = 0, length_ = 0;
  int forced_passes_ = 0;  // of seats that could not bid, which only open bidding asks
  Naming naming_;
  Hands last_seen_{};  // each hand at its seat's latest turn, or at a later bid
  State state_;
  std::optional<State> last_round_;
  Memory memory_;
  History<Auction, Cards> bids_;
};

}  // namespace shangyou::shengji
