#pragma once

#include "shangyou/climbing/bots/recall.hpp"
#include "shangyou/climbing/hidden/opening_view.hpp"
#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/sim/match.hpp"

namespace shangyou::climbing {

struct Engine;

// So many deals, whose payoffs add up. An auction opens each, or a tribute each but the first, if
// the rules have one. See MatchPhases.
class Phases {
 public:
  using Engine = climbing::Engine;
  using State = climbing::State;
  using Recall = climbing::Recall;
  using Move = OpeningMove;

  static constexpr int kMostDeals = 100;

  struct Setup {
    // To speak in the first auction, after which it moves on a seat for each deal that is played.
    // By default each is drawn, or it starts at seat 0 for decks that were given.
    std::optional<int> first{};
    int deals = 1;
  };

  Phases(const Rules& rules, const Setup& setup) : setup_(setup) { dealt_.rules = rules; }

  const Setup& setup() const { return setup_; }
  // Null in a game without one.
  const Auction* auction() const { return rules().has_auction() ? &auction_ : nullptr; }
  std::optional<int> landlord() const {
    return auction_.is_over() ? auction_.bidder() : std::nullopt;
  }

  void deal(const Shoe& shoe, int number);
  void await_deck();

  Phase phase() const;
  int turn() const { return tribute_ ? tribute_->turn() : auction_.turn(); }
  Hand hand(int seat) const { return auction() ? auction_.hands[seat] : dealt_.hands[seat]; }
  std::string_view role(int) const { return {}; }
  OpeningView view(int seat) const;
  bool is_idle() const { return false; }
  bool needs_asking() const { return true; }
  void play(const Move& move, bool keeps_history, Events<Move>* events);

  Outset<State> outset(bool with_history) const;
  int first_seat() const { return landlord().value_or(0); }
  HandFacts<Hand> facts() const { return tribute_ ? tribute_->facts(rules()) : HandFacts<Hand>(); }
  static void report(const PublicState& before, const climbing::Move& move, bool revoke,
                     const View& after, Events<Move>& events);

  int stake() const { return auction() ? auction_.stake() : 1; }
  bool score(const State& end);
  int payoff(int seat) const { return payoffs_[seat]; }

 private:
  const Rules& rules() const { return dealt_.rules; }
  void deal_for_auction(const Shoe& shoe, int number);

  Setup setup_;
  OpenAuction auction_;
  State dealt_;  // the cards, if there is no auction
  std::optional<Tribute> tribute_;
  int rounds_ = 0;
  int first_out_ = 0, last_out_ = 0;  // in the latest of them
  std::array<int, kMostPlayers> payoffs_{};
};

using Match = shangyou::Match<Phases>;

std::vector<Column> match_columns(const Rules& rules, int deals);
std::vector<Tally> simulate_matches(const Rules& rules, int deals, Policies<State> policies,
                                    std::uint64_t seed, Run& run, const Poll& poll = {});

}  // namespace shangyou::climbing

extern template class shangyou::Match<shangyou::climbing::Phases>;
