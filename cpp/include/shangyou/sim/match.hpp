#pragma once

#include <concepts>
#include <optional>
#include <variant>

#include "shangyou/core/errors.hpp"
#include "shangyou/sim/events.hpp"
#include "shangyou/sim/lockstep.hpp"
#include "shangyou/sim/shoe.hpp"

// The one match: deal, open, play and score, until the score ends it. The *opening* is all that
// comes between the deal and the first lead, such as an auction, a burial or a tribute.

namespace shangyou {

// A family's part in a match: the opening of the current deal, and the score of the earlier ones.
// Its seats are the match's, and `Move` is a move of the opening or of the play.
template <class P, class State = typename P::State>
concept MatchPhases =
    requires(P phases, const P fixed, const State state, const Shoe shoe, typename P::Move move,
             typename State::Move play, typename State::OpeningMove opening_move,
             typename State::View view, Events<typename P::Move> events) {
      P(state.rules, typename P::Setup{});
      // Begins the opening of the shoe's deal of this number, or clears the table to wait for one.
      // A `report_deal(events)` may then tell what the cards alone have brought about.
      phases.deal(shoe, int{});
      phases.await_deck();
      // One of the opening's. At its end kPlaying, or kDealing if the cards are thrown in.
      { fixed.phase() } -> std::same_as<Phase>;
      { fixed.turn() } -> std::same_as<int>;
      fixed.hand(int{});
      { fixed.role(int{}) } -> std::same_as<std::string_view>;
      { fixed.view(int{}) } -> std::same_as<typename State::OpeningView>;
      // See the members of Match with these names.
      { fixed.is_idle() } -> std::same_as<bool>;
      { fixed.needs_asking() } -> std::same_as<bool>;
      // The flag says whether views need their history. `events` may be null.
      phases.play(opening_move, bool{}, &events);
      // At the end of the opening: the first lead, and the match's seat for seat 0 of that state.
      { fixed.outset(bool{}) } -> std::same_as<Outset<State>>;
      { fixed.first_seat() } -> std::same_as<int>;
      // What the opening has shown of the hands, beyond what that state says.
      { fixed.facts() } -> std::same_as<decltype(view.facts)>;
      // What followed from a play, between the public state before it and any view after it.
      P::report(state, play, bool{}, view, events);
      // Scores a finished deal, and says whether that ends the match. A `stake()` may say what the
      // opening has multiplied its payoffs by.
      { phases.score(state) } -> std::same_as<bool>;
      { fixed.payoff(int{}) } -> std::convertible_to<std::int64_t>;
    };

// A match at one of its decisions, or waiting for a deck. Its states and their views may number the
// seats from another than seat 0, such as the landlord. A *place* is a seat by those numbers.
template <MatchPhases Phases>
class Match {
 public:
  using State = typename Phases::State;
  using Rules = decltype(State::rules);
  using View = typename State::View;
  using Move = typename Phases::Move;
  using Setup = typename Phases::Setup;
  using Events = shangyou::Events<Move>;
  using Memory = shangyou::Memory<View, typename Phases::Recall>;

  Match(const Rules& rules, Word seed, Word index, MemoryNeeds needs = {})
      : Match(rules, Shoe(seed, index), {}, needs) {}

  Match(const Rules& rules, Shoe shoe, const Setup& setup, MemoryNeeds needs = {})
      : shoe_(std::move(shoe)), phases_(std::in_place, rules, setup) {
    state_.rules = rules;
    memory_.needs = needs;
    start_deal(nullptr);
  }

  // The rest of one deal, with no opening and no score beyond its own payoffs.
  explicit Match(const State& position)
      : shoe_(std::nullopt, 0), phase_(Phase::kPlaying), state_(position), memory_(position) {
    if (state_.is_over()) end_deal(nullptr);
  }

  const Rules& rules() const { return state_.rules; }
  // None in a match from a position.
  const std::optional<Phases>& phases() const { return phases_; }
  const State& state() const { return state_; }  // unless it is opening
  const std::optional<State>& last_round() const { return last_round_; }
  const Memory& memory() const { return memory_; }  // of that state
  int deals() const { return deals_; }              // those thrown in too
  int rounds() const { return rounds_; }            // the deals played to their end
  int length() const { return length_; }            // in moves

  Phase phase() const { return phase_; }
  bool is_over() const { return phase_ == Phase::kOver; }
  bool needs_deck() const { return phase_ == Phase::kDealing; }
  bool has_mover() const { return !is_over() && !needs_deck(); }
  bool is_opening() const { return phase_ < Phase::kPlaying; }

  int seat_at(int place) const { return (place + first_seat_) % rules().players; }
  int place_of(int seat) const { return (seat + rules().players - first_seat_) % rules().players; }
  int turn() const { return is_opening() ? phases_->turn() : seat_at(state_.turn()); }
  auto hand(int seat) const {
    return is_opening() ? phases_->hand(seat) : state_.hands[place_of(seat)];
  }
  // Empty until it is settled.
  std::string_view role(int seat) const {
    return is_opening() ? phases_->role(seat) : state_.role(place_of(seat));
  }
  // Once the match is over, or in a climbing game for the deals that are.
  std::int64_t payoff(int seat) const {
    return phases_ ? phases_->payoff(seat) : state_.payoff(seat);
  }

  // Of the latest deal that was played to its end, with any stake that its opening set.
  bool won_last(int seat) const { return last_round_->won(last_place_of(seat)); }
  std::int64_t last_payoff(int seat) const {
    return last_stake_ * last_round_->payoff(last_place_of(seat));
  }

  // Has the mover a turn only so that the turns tell nothing? It can then only pass.
  bool is_idle() const { return has_mover() && is_opening() && phases_->is_idle(); }
  // False for such a turn, and for one with the very choices that the mover passed up at its last.
  bool needs_asking() const { return has_mover() && (!is_opening() || phases_->needs_asking()); }

  // What a seat knows, with the deal's history: the first once cards are played, and the second
  // before that.
  View view(int seat) const { return memory_.view(state_, place_of(seat)); }
  typename State::OpeningView opening_view(int seat) const { return phases_->view(seat); }

  // `move` must be legal. What happens is added to `events`. The last move of a deal scores it and
  // deals the next.
  void play(const Move& move, Events* events = nullptr) {
    if (!is_opening()) return play_cards(move, false, events);
    ++length_;
    idle_turns_ += phases_->is_idle();
    phases_->play(as<typename State::OpeningMove>(move), memory_.needs.history, events);
    follow_opening(events);
  }

  void play_logged(const Move& move, MoveLog& log);

  // The same for a follow that broke its duties, in a game whose states take one.
  void revoke(const Move& move, Events* events = nullptr) { play_cards(move, true, events); }

  // Only while it `needs_deck`.
  void deal(const Deck& deck, Events* events = nullptr) {
    shoe_.add({deck});
    start_deal(events);
  }

  // The same each time it is asked, with or without idle turns. A seat must be to move.
  Move choice(const Policy<State>& policy, const Poll& poll = {}) const;

 private:
  // `Move` is a variant, unless the opening and the play have moves of one type.
  template <class Kind>
  static const Kind& as(const Move& move) {
    if constexpr (std::same_as<Kind, Move>)
      return move;
    else
      return std::get<Kind>(move);
  }

  int last_place_of(int seat) const {
    return (seat + rules().players - last_first_seat_) % rules().players;
  }

  void start_deal(Events* events) {
    first_seat_ = 0;
    if (shoe_.has(deals_)) {
      phases_->deal(shoe_, deals_++);
      if constexpr (requires { phases_->report_deal(*events); })
        if (events) phases_->report_deal(*events);
      follow_opening(events);
    } else {
      phases_->await_deck();
      phase_ = Phase::kDealing;
    }
  }

  void follow_opening(Events* events) {
    phase_ = phases_->phase();
    if (phase_ == Phase::kDealing) {
      if (events) events->push_back({EventKind::kRedeal});
      start_deal(events);
    } else if (phase_ == Phase::kPlaying) {
      const Outset<State> outset = phases_->outset(memory_.needs.history);
      state_ = outset.state;
      memory_ = Memory(state_, outset.history, memory_.needs);
      if (memory_.needs.history) memory_.facts = phases_->facts();
      first_seat_ = phases_->first_seat();
    }
  }

  void play_cards(const Move& move, bool is_revoke, Events* events) {
    const auto& cards = as<typename State::Move>(move);
    ++length_;
    memory_.note(state_, cards, is_revoke);
    if (events) {
      const State before = state_;
      lay(cards, is_revoke);
      Events by_place;
      Phases::report(before, cards, is_revoke, View(state_, 0), by_place);
      for (auto& event : by_place) {
        if (event.seat) event.seat = seat_at(*event.seat);
        events->push_back(event);
      }
    } else {
      lay(cards, is_revoke);
    }
    if (state_.is_over()) end_deal(events);
  }

  void lay(const typename State::Move& cards, [[maybe_unused]] bool is_revoke) {
    if constexpr (requires { state_.revoke(cards); })
      if (is_revoke) return state_.revoke(cards);
    state_.play(cards);
  }

  void end_deal(Events* events) {
    last_round_ = state_;
    last_first_seat_ = first_seat_;
    if constexpr (requires { phases_->stake(); }) last_stake_ = phases_ ? phases_->stake() : 1;
    ++rounds_;
    phase_ = Phase::kOver;
    if (phases_ && !phases_->score(state_)) start_deal(events);
  }

  Shoe shoe_;
  std::optional<Phases> phases_;
  Phase phase_ = Phase::kDealing;
  int deals_ = 0, rounds_ = 0, length_ = 0, idle_turns_ = 0;
  int first_seat_ = 0, last_first_seat_ = 0, last_stake_ = 1;
  State state_;
  std::optional<State> last_round_;
  Memory memory_;
};

// These two are outside the class, so that only a family's own source file compiles them with its
// engine.
template <MatchPhases Phases>
typename Phases::Move Match<Phases>::choice(const Policy<State>& policy, const Poll& poll) const {
  Random random = shoe_.chooser(length_ - idle_turns_);
  const PolicyContext context{
      .unit = "match", .index = shoe_.index(), .poll = poll, .seat = turn()};
  if (!is_opening())
    return choose_move<typename Phases::Engine>(policy, state_, random, context, memory_);
  // Functions that never bid would have the cards dealt again for ever.
  constexpr int kMostRedeals = 10'000;
  if (policy.open && deals_ - rounds_ > kMostRedeals)
    throw Error("nobody_bids", "in match {index}, every policy passed in {tries} deals in a row",
                shoe_.index(), kMostRedeals);
  return opening_move(policy, opening_view(turn()), random, context);
}

template <MatchPhases Phases>
void Match<Phases>::play_logged(const Move& move, MoveLog& log) {
  const int deals = deals_, rounds = rounds_;
  log.number_seats_from(first_seat_, rules().players);
  if (is_opening()) {
    log_opening(log, opening_view(turn()), as<typename State::OpeningMove>(move));
    play(move);
    if (deals_ > deals) log.end_deal([](int) { return false; }, [](int) { return 0; });
    return;
  }
  const State before = state_;
  play(move);
  const bool has_ended = rounds_ > rounds;
  Phases::Engine::log_play(log, before, as<typename State::Move>(move),
                           has_ended ? *last_round_ : state_);
  if (has_ended)
    log.end_deal([&](int seat) { return won_last(seat); },
                 [&](int seat) { return last_payoff(seat); });
}

// A match for `play_in_lockstep`, which keeps the last position of each round.
template <class Match>
struct MatchUnderWay {
  using State = typename Match::State;

  Policies<State> policies;
  std::uint64_t index;
  MoveLog* log;
  Match match;
  std::vector<State> ends{};

  std::optional<int> advance(const Poll& poll) {
    while (!match.is_over() && (match.is_opening() || !policies[match.turn()].batch)) {
      const int deals = match.deals();
      answer(match.choice(policies[match.turn()], poll));
      if (poll && match.deals() != deals) poll();
    }
    return match.is_over() ? std::nullopt : std::optional(match.turn());
  }
  Request<State> request() const { return {&match.state(), &match.memory(), index, match.turn()}; }
  void answer(const typename Match::Move& move) {
    log ? match.play_logged(move, *log) : match.play(move);
    if (match.rounds() > std::ssize(ends)) ends.push_back(*match.last_round());
  }
};

// Match `index` is that of the seed and this index, with each seat's policy making its choices.
// report(played, row) fills in the run's columns from a MatchUnderWay that is over.
template <class Match, class Rules, class Report>
std::vector<Tally> play_matches(const Rules& rules, const typename Match::Setup& setup,
                                Policies<typename Match::State> policies, std::uint64_t seed,
                                Run& run, const Poll& poll, Report report) {
  const auto start = [&](std::uint64_t index, const Poll&) {
    return MatchUnderWay<Match>{policies, index, run.log_of(index),
                                Match(rules, Shoe(seed, index), setup, memory_needs(policies))};
  };
  if (lockstep_size(policies))
    return perform_in_lockstep(run, policies, "match", poll, start, report);
  return run.perform(fit_to_policies(run, policies, 4), poll,
                     [&](std::uint64_t index, std::int32_t* row, const Poll& own_poll) {
                       auto played = start(index, own_poll);
                       played.advance(own_poll);
                       report(played, row);
                     });
}

}  // namespace shangyou
