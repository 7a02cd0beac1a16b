#include "shangyou/climbing/prover.hpp"

#include <algorithm>

#include "shangyou/climbing/solver/appeal.hpp"
#include "shangyou/climbing/solver/problem.hpp"

namespace shangyou::climbing {
namespace {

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

struct Prover::Workings {
  Proofs table;
  std::vector<Caches> caches;  // one for each thread
};

Prover::Prover(const Rules& rules, std::size_t memory, int threads)
    : workings_(new Workings{{memory / 8 * 7, threads > 1}, {}}) {
  for (int thread = 0; thread < threads; ++thread)
    workings_->caches.emplace_back(rules, memory / 16 / threads);
}

Prover::~Prover() = default;

bool Prover::reaches(const Goal& goal, const State& state, int target, Budget& budget,
                     const Poll& poll) {
  Proofs& table = workings_->table;
  auto& caches = workings_->caches;
  return prove_together(std::ssize(caches), budget, poll, [&](int worker, Trail& trail) {
    ProofSearch<Problem<2>> duels(state.rules, table, caches[worker]);
    if (state.players() == 2) return duels.prove(make_node<2>(goal, state, target), trail);
    const auto prove = [&]<int N>() {
      return ProofSearch<Problem<N, decltype(duels)>>(state.rules, table, caches[worker], &duels)
          .prove(make_node<N>(goal, state, target), trail);
    };
    return state.players() == 3 ? prove.template operator()<3>()
                                : prove.template operator()<kMostPlayers>();
  });
}

Move Prover::choose(const Goal& goal, const State& state,
                    const std::function<bool(const Move&)>& accept) {
  const auto node = make_node<kMostPlayers>(goal, state, -state.finished);
  std::vector<Candidate<Move>> candidates;
  state.each_move([&](const Move& move) {
    candidates.push_back({move, appeal(state.rules, node, move, workings_->caches[0].outlines)});
    return true;
  });
  return best_accepted(candidates, accept).value();
}

}  // namespace shangyou::climbing
