#pragma once

#include <cstdint>
#include <optional>

#include "shangyou/shengji/bots/recall.hpp"
#include "shangyou/shengji/hidden/opening_view.hpp"
#include "shangyou/shengji/scoring.hpp"
#include "shangyou/sim/match.hpp"
#include "shangyou/sim/playout.hpp"

namespace shangyou::shengji {

struct Engine;

Deck::Layout layout_of(const Rules& rules);
// Throws PositionError if the rules would deal again. Each deck of a match must have passed this.
void refuse_redeal(const Rules& rules, const Deck& deck);

inline Reason no_open_bidding() {
  return Reason(
      "no_open_bidding",
      "a seat bids out of turn only while trump is bid for, in a match with open_bidding=True");
}

// Naming trump and burying, round after round for levels. See MatchPhases. Every move is cards in
// the layout of `order()`, and a pass is none.
class Phases {
 public:
  using Engine = shengji::Engine;
  using State = shengji::State;
  using Recall = shengji::Recall;
  using Move = Cards;

  struct Setup {
    std::array<int, kSides> levels{};
    std::optional<int> dealer{};  // by default whoever names trump, or seat 0 if the levels differ
    std::optional<int> first{};   // to choose in a first round's draw; by default, drawn or seat 0
    bool open_bidding = false;    // every seat has its turns, so that a turn tells nothing
  };

  Phases(const Rules& rules, const Setup& setup);

  const Order& order() const { return is_named() ? round_.order : naming_.order; }
  const Auction& auction() const { return naming_; }
  const Score& score() const { return score_; }
  std::optional<int> dealer() const {
    return has_dealer_ ? std::optional(score_.dealer) : std::nullopt;
  }
  bool has_open_bidding() const {
    return setup_.open_bidding && phase_ == Phase::kNaming && rules().declare == Declare::kBid;
  }
  // In open bidding: the passes after which this seat, which must hold the cards already, may bid
  // them. Throws IllegalMoveError.
  int passes_before(int seat, Cards bid) const;

  void deal(const Shoe& shoe, int number);
  void await_deck();

  Phase phase() const { return phase_; }
  int turn() const { return is_named() ? round_.turn() : naming_.turn; }
  Cards hand(int seat) const { return (is_named() ? round_.hands : naming_.hands)[seat]; }
  std::string_view role(int seat) const {
    return has_dealer_ ? Rules::role(seat, score_.dealer) : "";
  }
  OpeningView view(int seat) const;
  bool is_idle() const { return phase_ == Phase::kNaming && !naming_.may_show(); }
  bool needs_asking() const;
  void play(Cards move, bool keeps_history, Events<Move>* events);

  Outset<State> outset(bool) const { return {round_, history_after(bids_, round_.order)}; }
  int first_seat() const { return 0; }
  HandFacts<Cards> facts() const { return {}; }
  static void report(const PublicState& before, Cards move, bool revoke, const View& after,
                     Events<Move>& events);

  bool score(const State& end);
  int payoff(int seat) const { return Rules::same_side(seat, score_.dealer) ? 1 : -1; }

 private:
  const Rules& rules() const { return naming_.rules; }
  bool is_named() const { return phase_ > Phase::kNaming; }
  void begin(const Naming& naming, Phase phase);
  void end_naming_if_over();

  Setup setup_;
  bool has_dealer_;
  Score score_;
  Phase phase_ = Phase::kDealing;
  Naming naming_;
  History<Auction, Cards> bids_;
  Hands last_seen_{};    // each hand at its seat's latest turn, or at a later bid
  unsigned passed_ = 0;  // a bit for each seat that has passed since the latest bid
  State round_;          // once trump is named, up to the first lead
};

using Match = shangyou::Match<Phases>;

}  // namespace shangyou::shengji

extern template class shangyou::Match<shangyou::shengji::Phases>;
