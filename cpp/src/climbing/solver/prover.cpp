#include "shangyou/climbing/solver/prover.hpp"

#include <algorithm>
#include <numeric>

#include "shangyou/climbing/solver/heuristic_order.hpp"
#include "shangyou/climbing/solver/problem.hpp"

namespace shangyou::climbing {
namespace {

using Duels = ProofSearch<Problem<2>>;

template <int N>
Node<N> make_node(const Goal& goal, const State& state, int target) {
  const int players = state.players();
  const auto turned = [&](int seat) { return (seat + players - goal.solo) % players; };
  Node<N> node{.hands = {}, .turns = state.turns, .outs_to_lose = 1 - target - state.finished};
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

}  // namespace

struct Prover::Impl {
  Thresholds thresholds;
  TranspositionTable table;
  std::vector<Caches> caches;  // one for each thread

  template <int N>
  bool prove(const Rules& rules, const Node<N>& node, Budget& budget, const Poll& poll) {
    const auto on_one_thread = [&](int worker, SearchPath& path) {
      Duels duels(rules, thresholds, table, caches[worker]);
      if constexpr (N == 2)
        return duels.prove(node, path);
      else
        return ProofSearch<Problem<N, Duels>>(rules, thresholds, table, caches[worker], &duels)
            .prove(node, path);
    };
    return prove_in_parallel(std::ssize(caches), thresholds.polls_before_threads, budget, poll,
                             on_one_thread);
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
  const auto prove = [&]<int N>(Node<N> node, Widening widening) {
    node.widening = widening;
    return impl_->prove(state.rules, node, budget, poll);
  };
  // With two hands a poor move is refuted soon enough, and widening gains nothing.
  if (state.players() == 2) return prove(make_node<2>(goal, state, target), {});
  const auto prove_many = [&](Widening widening) {
    return state.players() == 3 ? prove(make_node<3>(goal, state, target), widening)
                                : prove(make_node<kMostPlayers>(goal, state, target), widening);
  };
  const int cards = size(std::reduce(state.hands.begin(), state.hands.end()));
  const bool widens = !state.rules.plays_sets() && cards >= impl_->thresholds.cards_for_widening;
  return widens ? prove_by_widening(prove_many) : prove_many({});
}

Move Prover::choose(const Goal& goal, const State& state,
                    const std::function<bool(const Move&)>& accept) {
  const auto node = make_node<kMostPlayers>(goal, state, -state.finished);
  std::vector<Candidate<Move>> candidates;
  state.each_move([&](const Move& move) {
    candidates.push_back(
        {move, tie_break(state.rules, node, move, impl_->caches[0].decompositions)});
    return true;
  });
  return best_accepted(candidates, accept).value();
}

}  // namespace shangyou::climbing
