#include "shangyou/climbing/prover.hpp"

#include <algorithm>
#include <numeric>

#include "shangyou/climbing/solver/appeal.hpp"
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
  auto& caches = workings_->caches;
  const auto prove = [&]<int N>(Node<N> node, Handicap handicap) {
    node.handicap = handicap;
    return prove_together(std::ssize(caches), budget, poll, [&](int worker, Trail& trail) {
      Duels duels(state.rules, workings_->table, caches[worker]);
      if constexpr (N == 2)
        return duels.prove(node, trail);
      else
        return ProofSearch<Problem<N, Duels>>(state.rules, workings_->table, caches[worker], &duels)
            .prove(node, trail);
    });
  };
  if (state.players() == 2) return prove(make_node<2>(goal, state, target), {});
  const auto prove_many = [&](Handicap handicap) {
    return state.players() == 3 ? prove(make_node<3>(goal, state, target), handicap)
                                : prove(make_node<kMostPlayers>(goal, state, target), handicap);
  };
  // With two hands or few cards, a poor move is refuted soon enough and handicaps gain nothing.
  constexpr int kFewestCardsForHandicaps = 30;
  const bool widens =
      !state.rules.plays_sets() &&
      size(std::reduce(state.hands.begin(), state.hands.end())) >= kFewestCardsForHandicaps;
  return widens ? prove_by_widening(prove_many) : prove_many({});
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
