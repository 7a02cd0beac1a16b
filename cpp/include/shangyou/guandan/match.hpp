#pragma once

#include "shangyou/guandan/bots/recall.hpp"
#include "shangyou/guandan/hidden/opening_view.hpp"
#include "shangyou/sim/match.hpp"

namespace shangyou::guandan {

struct Engine;

// Deals at rising levels, each but the first opened by a tribute, until a side wins its own deal at
// the ace by two or three. See MatchPhases.
class Phases {
 public:
  using Engine = guandan::Engine;
  using State = guandan::State;
  using Recall = guandan::Recall;
  using Move = guandan::Move;
  using Levels = std::array<int, 2>;  // of the even seats and of the odd

  struct Setup {
    // To lead the first deal, which is its side's. By default it is drawn, or is seat 0 for a deck
    // that was given.
    std::optional<int> first{};
    Levels levels{};
  };

  Phases(const Rules& rules, const Setup& setup)
      : first_(setup.first), levels_(setup.levels), side_(first_.value_or(0) % 2) {
    dealt_.rules = rules;
  }

  const Levels& levels() const { return levels_; }
  // Whose deal it is, and at the end the winners.
  int side() const { return side_; }
  int level() const { return levels_[side_]; }

  void deal(const Shoe& shoe, int number);
  void report_deal(Events<Move>& events) const;
  void await_deck();

  Phase phase() const { return tribute_ ? tribute_->phase() : Phase::kPlaying; }
  int turn() const { return tribute_->turn(); }
  Cards hand(int seat) const { return dealt_.hands[seat]; }
  std::string_view role(int) const { return {}; }
  OpeningView view(int seat) const;
  bool is_idle() const { return false; }
  bool needs_asking() const { return true; }
  void play(const Move& move, bool, Events<Move>* events) { tribute_->play(move, dealt_, events); }

  Outset<State> outset(bool) const { return {dealt_}; }
  int first_seat() const { return 0; }
  HandFacts<Cards> facts() const { return tribute_ ? tribute_->facts() : shown_jokers_; }
  static void report(const PublicState& before, const Move& move, bool revoke, const View& after,
                     Events<Move>& events);

  bool score(const State& end);
  int payoff(int seat) const { return seat % 2 == side_ ? 1 : -1; }

 private:
  std::optional<int> first_;
  Levels levels_;
  int side_;
  std::optional<Race> last_;  // the end of the latest deal
  State dealt_;
  std::optional<Tribute> tribute_;
  HandFacts<Cards> shown_jokers_;  // by payers who resisted
};

using Match = shangyou::Match<Phases>;

inline std::vector<Column> match_columns() { return {{"winner"}, {"rounds"}, {"length"}}; }
std::vector<Tally> simulate_matches(const Rules& rules, Policies<State> policies,
                                    std::uint64_t seed, Run& run, const Poll& poll = {});

}  // namespace shangyou::guandan

extern template class shangyou::Match<shangyou::guandan::Phases>;
