#pragma once

#include <variant>

#include "shangyou/climbing/bots/recall.hpp"
#include "shangyou/climbing/hidden/opening_view.hpp"
#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/sim/match.hpp"

namespace shangyou::climbing {

enum class Phase : std::uint8_t { kDealing, kBidding, kPlaying, kOver };

inline constexpr Deck::Layout kAuctionLayout{1, kBidders, kPeasantCards, Suits::kOptional};

// Dou Dizhu from the auction to the last card, at one of its decisions or waiting for a deck. Its
// state and the views of that number the seats from the landlord.
class Match {
 public:
  using State = climbing::State;
  using Move = std::variant<Bid, climbing::Move>;
  using Memory = shangyou::Memory<View, Recall>;

  Match(const Rules& rules, Word seed, Word index, Memory::Needs needs = {})
      : Match(rules, Shoe(seed, index), std::nullopt, needs) {}
  // `first` speaks first. By default that is a random seat, or seat 0 for a deck that was given.
  Match(const Rules& rules, Shoe shoe, std::optional<int> first, Memory::Needs needs = {});

  const Rules& rules() const { return state_.rules; }
  const OpenAuction& auction() const { return auction_; }
  const State& state() const { return state_; }  // once there is a landlord
  Phase phase() const { return phase_; }
  int deals() const { return deals_; }
  int length() const { return length_; }  // in moves
  int rounds() const { return is_over(); }
  std::optional<State> last_round() const {
    return is_over() ? std::optional(state_) : std::nullopt;
  }

  bool is_over() const { return phase_ == Phase::kOver; }
  bool needs_deck() const { return phase_ == Phase::kDealing; }
  bool is_opening() const { return phase_ < Phase::kPlaying; }
  int turn() const { return is_opening() ? auction_.turn() : auction_.seat_at(state_.turn()); }
  std::optional<int> landlord() const { return is_opening() ? std::nullopt : auction_.bidder(); }
  Hand hand(int seat) const {
    return is_opening() ? auction_.hands[seat] : state_.hands[auction_.place_of(seat)];
  }
  // Once the match is over.
  int payoff(int seat) const { return auction_.stake() * state_.payoff(auction_.place_of(seat)); }

  // What a seat knows: the first once there is a landlord, and the second before that.
  View view(int seat) const { return memory_.view(state_, auction_.place_of(seat)); }
  OpeningView opening_view(int seat) const { return {rules(), auction_, seat, hand(seat)}; }

  // `move` must be legal. If it is the third seat's pass after two others, the cards are dealt
  // again.
  void play(const Move& move);
  // Only while it `needs_deck`.
  void deal(const Deck& deck);

  // The same each time it is asked. A seat must be to move.
  Move choice(const Policy<State>& policy, const Poll& poll = {}) const;

 private:
  void start_auction();

  Shoe shoe_;
  std::optional<int> first_;
  Phase phase_ = Phase::kDealing;
  int deals_ = 0, length_ = 0;
  OpenAuction auction_;
  State state_;
  Memory memory_;
};

std::vector<Column> match_columns();
std::vector<Tally> simulate_matches(const Rules& rules, Policies<State> policies,
                                    std::uint64_t seed, Run& run, const Poll& poll = {});

}  // namespace shangyou::climbing
