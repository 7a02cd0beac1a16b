#include "shangyou/climbing/solver/prover.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <stdexcept>

#include "shangyou/climbing/solver/stake.hpp"
#include "shangyou/climbing/solver/subteams.hpp"
#include "shangyou/climbing/solver/tie_break.hpp"

namespace shangyou::climbing {
namespace {

template <int N>
Node<N> make_node(const Goal& goal, const State& state, int outs_to_lose = 1) {
  const int players = state.players();
  const auto turned = [&](int seat) { return (seat + players - goal.solo) % players; };
  Node<N> node{
      .hands = {}, .turns = state.turns, .outs_to_lose = static_cast<std::uint8_t>(outs_to_lose)};
  node.turns.live = node.turns.locked = 0;
  for (int seat = 0; seat < players; ++seat) {
    node.hands[turned(seat)] = state.hands[seat];
    if (state.hands[seat]) node.turns.live |= seat_bit(turned(seat));
    if (state.turns.locked & seat_bit(seat)) node.turns.locked |= seat_bit(turned(seat));
  }
  node.turns.turn = turned(state.turn());
  if (!state.turns.leading()) node.turns.by = turned(state.turns.by);
  return node;
}

// The landlord scores `target` or more by a win with that many raises, or, if it is below 0, by
// denying the peasants a win with as many.
ClaimNode make_claim(const Goal& goal, const State& state, int target) {
  const bool by_solo = target >= 0;
  const int other_side = by_solo;
  const int plays = State::kPlaysCounted[other_side] - state.plays[other_side];
  return {make_node<3>(goal, state), by_solo, std::abs(target) - state.bombs,
          state.rules.spring ? plays : 0};
}

}  // namespace

struct Prover::Impl {
  Thresholds thresholds;
  TranspositionTable table;
  std::vector<Caches> caches;  // one for each thread

  // Calls prove(caches, path) on each thread.
  template <class Prove>
  bool on_all_threads(Budget& budget, const Poll& poll, Prove prove) {
    return prove_in_parallel(
        std::ssize(caches), thresholds.polls_before_threads, budget, poll,
        [&](int worker, SearchPath& path) { return prove(caches[worker], path); });
  }

  // With two hands a poor move is refuted soon enough, and widening gains nothing.
  template <int N>
  bool widens(const Rules& rules, const Node<N>& node) const {
    const int cards = size(std::reduce(node.hands.begin(), node.hands.end()));
    return rules.players > 2 && cards >= thresholds.cards_for_widening;
  }

  template <int N, class Prove>
  bool widening_if_large(const Rules& rules, Node<N> node, Prove prove) const {
    if (!widens(rules, node)) return prove(node);
    return WideningSchedule(rules).run([&](Widening widening) {
      node.widening = widening;
      return prove(node);
    });
  }

  template <int N>
  bool solo_wins(const Rules& rules, const Node<N>& root, Budget& budget, const Poll& poll) {
    const auto prove = [&](const Node<N>& node, const Poll& own_poll) {
      return on_all_threads(budget, own_poll, [&](Caches& own, SearchPath& path) {
        return WinSearch<N>(rules, table, own).prove(node, path);
      });
    };
    // Subteams are as sound in the pattern games, but save no time there.
    if (rules.plays_sets() && root.outs_to_lose == 1 && widens(rules, root))
      return prove_with_subteams(rules, root, thresholds.polls_before_subteams, poll, prove);
    return widening_if_large(rules, root, [&](const Node<N>& node) { return prove(node, poll); });
  }

  bool judge(const Rules& rules, const ClaimNode& claim, Budget& budget, const Poll& poll) {
    return on_all_threads(budget, poll, [&](Caches& own, SearchPath& path) {
      WinSearch<3> wins(rules, table, own);
      const auto solo_wins = [&](const Node<3>& root, SearchPath& here) {
        return widening_if_large(rules, root,
                                 [&](const Node<3>& node) { return wins.prove(node, here); });
      };
      return ProofSearch<ClaimProblem>(rules, table, own, solo_wins).prove(claim, path);
    });
  }
};

Prover::Prover(const Rules& rules, std::size_t memory, int threads, const Thresholds& thresholds)
    : impl_(new Impl{thresholds, {memory / 8 * 7, threads > 1, thresholds.largest_bucket}, {}}) {
  for (int thread = 0; thread < threads; ++thread)
    impl_->caches.emplace_back(rules, memory / 16 / threads);
}

Prover::~Prover() = default;

bool Prover::reaches(const Goal& goal, const State& state, int target, Budget& budget,
                     const Poll& poll) {
  const Rules& rules = state.rules;
  if (goal.objective == Objective::kPayoff)
    return impl_->judge(rules, make_claim(goal, state, target), budget, poll);
  const int outs = 1 - target - state.finished;
  if (rules.players == 2)
    return impl_->solo_wins(rules, make_node<2>(goal, state, outs), budget, poll);
  if (rules.players == 3)
    return impl_->solo_wins(rules, make_node<3>(goal, state, outs), budget, poll);
  if (rules.players <= 5)
    return impl_->solo_wins(rules, make_node<5>(goal, state, outs), budget, poll);
  return impl_->solo_wins(rules, make_node<kMostPlayers>(goal, state, outs), budget, poll);
}

int Prover::guess(const Goal& goal, const State& state) const {
  return goal.objective == Objective::kPayoff ? state.bombs : goal.range(state).high;
}

Move Prover::choose(const Goal& goal, const State& state, int score,
                    const std::function<bool(const Move&)>& accept) {
  const auto node = make_node<kMostPlayers>(goal, state);
  const bool wins_a_stake = state.rules.has_stake() && goal.raises(state) == (score >= 0);
  const auto liking = [&](const Move& move) {
    return tie_break(state.rules, node, move, wins_a_stake, impl_->caches[0].decompositions);
  };
  std::vector<std::pair<decltype(liking({})), Move>> moves;
  state.each_move([&](const Move& move) {
    moves.emplace_back(liking(move), move);
    return true;
  });
  std::ranges::stable_sort(moves, std::greater(), [](const auto& each) { return each.first; });
  for (const auto& [liked, move] : moves)
    if (accept(move)) return move;
  throw std::logic_error("no move keeps the score");
}

}  // namespace shangyou::climbing
