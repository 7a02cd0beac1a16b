#include "shangyou/climbing/prover.hpp"

#include <algorithm>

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
  DominanceTable table;
  Caches cache;
};

Prover::Prover(const Rules& rules, std::size_t memory, int threads)
    : workings_(new Workings{{memory / 8 * 7, threads > 1}, {rules, memory / 16}}) {}

Prover::~Prover() = default;

bool Prover::reaches(const Goal& goal, const State& state, int target, Budget& budget,
                     const Poll& poll) {
  Meter meter(budget, poll);
  ProofSearch<Problem<2>> duels(state.rules, workings_->table, workings_->cache);
  if (state.players() == 2) return duels.prove(make_node<2>(goal, state, target), meter);
  const auto prove = [&]<int N>() {
    return ProofSearch<Problem<N, decltype(duels)>>(state.rules, workings_->table, workings_->cache,
                                                    &duels)
        .prove(make_node<N>(goal, state, target), meter);
  };
  return state.players() == 3 ? prove.operator()<3>() : prove.operator()<kMostPlayers>();
}

std::vector<Move> Prover::natural_moves(const Goal&, const State& state, const Poll&) {
  std::vector<Move> moves;
  state.each_move([&](const Move& move) { return moves.push_back(move), true; });
  return moves;
}

}  // namespace shangyou::climbing
