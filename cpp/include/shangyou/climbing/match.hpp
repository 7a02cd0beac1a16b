#pragma once

#include <variant>

#include "shangyou/climbing/bots/recall.hpp"
#include "shangyou/climbing/hidden/opening_view.hpp"
#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/sim/match.hpp"

namespace shangyou::climbing {

struct Engine;

inline constexpr Deck::Layout kAuctionLayout{1, kBidders, kPeasantCards, Suits::kOptional};

// An auction for the landlord's place, and one deal for its stake. See MatchPhases.
class Phases {
 public:
  using Engine = climbing::Engine;
  using State = climbing::State;
  using Recall = climbing::Recall;
  using Move = std::variant<Bid, climbing::Move>;

  struct Setup {
    std::optional<int> first{};  // to speak; by default drawn, or seat 0 for a deck that was given
  };

  // Throws RulesError for a game without an auction.
  Phases(const Rules& rules, const Setup& setup);

  const Auction& auction() const { return auction_; }
  std::optional<int> landlord() const {
    return auction_.is_over() ? auction_.bidder() : std::nullopt;
  }

  void deal(const Shoe& shoe, int number);
  void await_deck() { auction_ = OpenAuction({rules_.auction, 0}, {}); }

  Phase phase() const;
  int turn() const { return auction_.turn(); }
  Hand hand(int seat) const { return auction_.hands[seat]; }
  std::string_view role(int) const { return {}; }
  OpeningView view(int seat) const { return {rules_, auction_, seat, hand(seat)}; }
  bool is_idle() const { return false; }
  bool needs_asking() const { return true; }
  void play(Bid bid, bool keeps_history, Events<Move>* events);

  Outset<State> outset(bool with_history) const;
  int first_seat() const { return *landlord(); }
  static void report(const PublicState& before, const climbing::Move& move, bool revoke,
                     const View& after, Events<Move>& events);

  bool score(const State& end);
  int payoff(int seat) const { return payoffs_[seat]; }

 private:
  Rules rules_;
  Setup setup_;
  OpenAuction auction_;
  std::array<int, kBidders> payoffs_{};
};

using Match = shangyou::Match<Phases>;

std::vector<Column> match_columns();
std::vector<Tally> simulate_matches(const Rules& rules, Policies<State> policies,
                                    std::uint64_t seed, Run& run, const Poll& poll = {});

}  // namespace shangyou::climbing

extern template class shangyou::Match<shangyou::climbing::Phases>;
