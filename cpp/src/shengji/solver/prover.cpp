#include "shangyou/shengji/solver/prover.hpp"

#include <algorithm>

#include "shangyou/search/literal.hpp"
#include "shangyou/shengji/solver/problem.hpp"

namespace shangyou::shengji {
namespace {

constexpr std::size_t kKillerBytes = 1 << 20;  // few enough to stay in the cache

// Calls `use` with the node of a state, whose seats are turned so that the dealer's is 0.
template <class Use>
auto with_node(const State& state, int need, Use use) {
  const auto make = [&]<int N>(Node<N> node) {
    const auto turned = [&](int seat) { return (seat + N - state.dealer) % N; };
    node.trick = state.trick;
    node.need = need;
    node.turn = turned(state.turn());
    node.left = state.trick.points / 5;
    for (int seat = 0; seat < N; ++seat) {
      node.hands[turned(seat)] = state.hands[seat];
      node.left += state.order.points(state.hands[seat]) / 5;
    }
    node.best = state.plays[state.trick.winner].faces();
    node.trick.leader = turned(state.trick.leader);
    node.trick.winner = turned(state.trick.winner);
    return use(node);
  };
  return state.players() == 4 ? make(Node<4>{}) : make(Node<6>{});
}

}  // namespace

struct Prover::Impl {
  Thresholds thresholds;
  Shortcuts shortcuts;
  TranspositionTable table;
  std::vector<Killers<Cards>> killers;           // one for each thread
  std::optional<LiteralProver<Goal>> literal{};  // in place of those two, without `shortcuts.nodes`

  Round round_of(const State& state) const {
    return {state.rules, state.order, state.order.points(state.kitty) / 5, shortcuts};
  }
};

Prover::Prover(const Rules& rules, std::size_t memory, int threads, const Thresholds& thresholds)
    : impl_(new Impl{
          thresholds,
          Shortcuts(rules, thresholds.withheld_assumptions),
          {memory / 16 * 15, threads > 1, thresholds.largest_bucket},
          {std::size_t(threads), Killers<Cards>(std::min(memory / 32 / threads, kKillerBytes))}}) {
  if (!impl_->shortcuts.nodes) impl_->literal.emplace(memory / 4 * 3);
}

Prover::~Prover() = default;

bool Prover::reaches(const Goal& goal, const State& state, int target, Budget& budget,
                     const Poll& poll) {
  if (impl_->literal) return impl_->literal->reaches(goal, state, target, budget, poll);
  const auto need = static_cast<int>((goal.points_for(target) - state.points) / 5);
  return with_node(state, need, [&]<int N>(const Node<N>& node) {
    return prove_in_parallel(std::ssize(impl_->killers), impl_->thresholds.polls_before_threads,
                             budget, poll, [&](int worker, SearchPath& path) {
                               return ProofSearch<Problem<N>>(impl_->round_of(state),
                                                              impl_->thresholds, impl_->table,
                                                              impl_->killers[worker])
                                   .prove(node, path);
                             });
  });
}

// The score if everyone makes the move that the search would try first.
int Prover::guess(const Goal& goal, const State& state) {
  if (impl_->literal) return goal.score_of(state.points);
  const int fives = with_node(state, 0, [&]<int N>(Node<N> node) {
    Killers<Cards> none(0);
    Problem<N> problem(impl_->round_of(state), impl_->thresholds, impl_->table, none);
    std::vector<Candidate<Move>> moves;
    int taken = 0;
    for (; node.mover(); moves.clear()) {
      const int need = node.need = node.left / 2 + 1;
      typename Problem<N>::Notes notes;
      problem.expand(node, notes, moves);
      node =
          problem.child(node, notes, std::ranges::max(moves, {}, &Candidate<Move>::priority).move);
      taken += need - node.need;
    }
    return taken;
  });
  return goal.score_of(state.points + 5 * Points{fives});
}

void Prover::each_liked(const Goal&, const State& state, int, Visitor<Move> visit) {
  if (impl_->literal) return void(impl_->literal->each_move(state, visit));
  with_node(state, 0, [&]<int N>(Node<N> node) {
    node.need = node.left / 2 + 1;
    Killers<Cards> none(0);
    Problem<N> problem(impl_->round_of(state), impl_->thresholds, impl_->table, none);
    typename Problem<N>::Notes notes;
    for (;;) {
      std::vector<Candidate<Move>> candidates;
      const bool more = problem.expand(node, notes, candidates);
      if (!each_by_priority(candidates, visit) || !more) return;
    }
  });
}

}  // namespace shangyou::shengji
