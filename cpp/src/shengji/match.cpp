#include "shangyou/shengji/match.hpp"

#include "shangyou/core/errors.hpp"
#include "shangyou/shengji/engine.hpp"
#include "shangyou/shengji/notation.hpp"
#include "shangyou/shengji/position.hpp"

namespace shangyou::shengji {

Match::Match(const Rules& rules, Word seed, Word index)
    : index_(index), key_(Random(seed, index).next()) {
  start_round(rules, Random(seed, index));
}

std::uint64_t Match::count_moves() const {
  if (naming()) return naming_.moves(hands()[turn()]).size();
  return phase_ == Phase::kBurying ? burials().count() : is_over() ? 0 : state_.count_moves();
}

void Match::check(Cards move) const {
  const Cards hand = hands()[turn()];
  if (is_over()) throw IllegalMoveError("the match is over");
  if (naming()) return naming_.check(hand, move);
  if (phase_ == Phase::kPlaying) return check_move(state_, hand, move);
  if (move.size() != rules().kitty)
    throw IllegalMoveError(
        concat("the dealer must bury ", int{rules().kitty}, " cards, not ", move.size()));
  if (!hand.contains(move))
    throw IllegalMoveError(
        concat("seat ", turn(), " does not hold ", to_text(order(), move & hand.short_of(move))));
}

void Match::play(Cards move) {
  ++length_;
  if (naming()) {
    naming_.play(move);
    end_naming_if_over();
  } else if (phase_ == Phase::kBurying) {
    bury(state_, move);
    phase_ = Phase::kPlaying;
  } else {
    state_.play(move);
    if (state_.is_over()) end_round();
  }
}

void Match::revoke(Cards move) {
  if (phase_ != Phase::kPlaying) throw IllegalMoveError("only a follow can be a revoke");
  check_revoke(state_, hands()[turn()], move);
  ++length_;
  state_.revoke(move);
  if (state_.is_over()) end_round();
}

Cards Match::choice(const Policy<State>& policy, const Poll& poll) const {
  Random random(~key_, length_);
  if (phase_ == Phase::kPlaying)
    return choose_move<Engine>(policy, state_, random, {"match", index_, poll});
  if (policy.kind == policy.kExpert) {
    const net::Networks* networks = policy.networks.get();
    return naming() ? expert_bid(naming_, hands()[turn()], dealer(), networks)
                    : expert_burial(View(state_, turn()), networks);
  }
  const bool at_random = policy.kind == policy.kRandom;
  if (phase_ == Phase::kBurying)
    return at_random ? burials().draw(random) : greedy_burial(View(state_, turn()));
  if (!at_random) return greedy_bid(naming_, hands()[turn()]);
  const auto moves = naming_.moves(hands()[turn()]);
  return moves[random.below(static_cast<std::uint32_t>(moves.size()))];
}

void Match::start_round(const Rules& rules, Random random) {
  const Pack pack(rules, random);
  const int dealer = score_.dealer;
  naming_ = Naming(rules, score_.level(), pack, dealer, rounds_ ? dealer : pack.drawn);
  phase_ = Phase::kNaming;
  end_naming_if_over();
}

void Match::end_naming_if_over() {
  if (!naming_.is_over()) return;
  if (!rounds_) score_.dealer = naming_.bidder.value_or(0);
  state_ = naming_.round(score_.dealer);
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
