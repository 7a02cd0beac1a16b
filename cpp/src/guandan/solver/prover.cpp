#include "shangyou/guandan/solver/prover.hpp"

#include "shangyou/core/errors.hpp"
#include "shangyou/guandan/notation.hpp"
#include "shangyou/guandan/solver/problem.hpp"

namespace shangyou::guandan {
namespace {

void refuse_vast_hands(const State& state) {
  constexpr unsigned kMostLeads = 10'000;
  constexpr int kAlwaysFew = 16;  // cards
  for (const Cards hand : state.hands)
    if (const unsigned leads = hand.size() > kAlwaysFew ? Plays(hand, state.level).count() : 0;
        leads > kMostLeads)
      throw too_many_leads(to_text(hand), leads, kMostLeads);
}

}  // namespace

struct Prover::Impl {
  Thresholds thresholds;
  TranspositionTable table;
  std::vector<Caches> caches;  // one for each thread
};

Prover::Prover(const Rules&, std::size_t memory, int threads, const Thresholds& thresholds)
    : impl_(new Impl{thresholds,
                     {memory / 8 * 7, threads > 1},
                     std::vector(threads, Caches(memory / 16 / threads))}) {}

Prover::~Prover() = default;

bool Prover::reaches(const Goal&, const State& state, int target, Budget& budget,
                     const Poll& poll) {
  refuse_vast_hands(state);
  const Node root(state, target);
  return prove_in_parallel(
      std::ssize(impl_->caches), impl_->thresholds.polls_before_threads, budget, poll,
      [&](int worker, SearchPath& path) {
        return ProofSearch<Problem>(impl_->table, impl_->caches[worker]).prove(root, path);
      });
}

void Prover::each_liked(const Goal&, const State& state, int score, Visitor<Move> visit) {
  std::vector<Candidate<Move>> moves;
  Problem(impl_->table, impl_->caches[0]).list({state, score}, moves);
  each_by_priority(moves, [&](const Move& move) { return visit(state.named(move)); });
}

}  // namespace shangyou::guandan
