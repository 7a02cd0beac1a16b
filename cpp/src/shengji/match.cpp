#include "shangyou/shengji/match.hpp"

#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/bots/opening.hpp"
#include "shangyou/shengji/engine.hpp"
#include "shangyou/shengji/position.hpp"

namespace shangyou::shengji {

Match::Match(const Rules& rules, Word seed, Word index, Memory::Needs needs)
    : index_(index), key_(Random(seed, index).next()) {
  memory_.needs = needs;
  start_round(rules, Random(seed, index));
}

OpeningView Match::opening_view(int seat) const {
  OpeningView view =
      naming() ? OpeningView(naming_, seat, dealer()) : OpeningView(naming_, state_, seat);
  view.history = bids_;
  return view;
}

std::uint64_t Match::count_moves() const {
  return is_opening() ? opening_view(turn()).count_moves() : is_over() ? 0 : state_.count_moves();
}

void Match::check(Cards move) const {
  if (is_over()) throw IllegalMoveError("the match is over");
  if (is_opening()) return opening_view(turn()).check(move);
  check_move(state_, hands()[turn()], move);
}

void Match::play(Cards move) {
  ++length_;
  if (naming()) {
    if (memory_.needs.history) bids_ = bids_.then({naming_, move});
    naming_.play(move);
    end_naming_if_over();
  } else if (phase_ == Phase::kBurying) {
    bury(state_, move);
    phase_ = Phase::kPlaying;
  } else {
    memory_.note(state_, move);
    state_.play(move);
    if (state_.is_over()) end_round();
  }
}

void Match::revoke(Cards move) {
  if (phase_ != Phase::kPlaying) throw IllegalMoveError("only a follow can be a revoke");
  check_revoke(state_, hands()[turn()], move);
  ++length_;
  memory_.note(state_, move, true);
  state_.revoke(move);
  if (state_.is_over()) end_round();
}

Cards Match::choice(const Policy<State>& policy, const Poll& poll) const {
  Random random(~key_, length_);
  if (is_opening()) return opening_move(policy, opening_view(turn()), random);
  return choose_move<Engine>(policy, state_, random, {"match", index_, poll}, memory_);
}

void Match::start_round(const Rules& rules, Random random) {
  const Pack pack(rules, random);
  const int dealer = score_.dealer;
  naming_ = Naming(rules, score_.level(), pack, dealer, rounds_ ? dealer : pack.drawn);
  phase_ = Phase::kNaming;
  bids_ = {};
  end_naming_if_over();
}

void Match::end_naming_if_over() {
  if (!naming_.is_over()) return;
  if (!rounds_) score_.dealer = naming_.bidder.value_or(0);
  state_ = naming_.round(score_.dealer);
  memory_ = Memory(state_, {}, memory_.needs);
  phase_ = rules().kitty ? Phase::kBurying : Phase::kPlaying;
}

void Match::end_round() {
  last_round_ = state_;
  ++rounds_;
  score_.add_round(rules(), state_.points);
  phase_ = Phase::kOver;
  if (!score_.is_over) start_round(state_.rules, Random(key_, rounds_));
}

}  // namespace shangyou::shengji
