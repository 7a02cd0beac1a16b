#pragma once

#include <functional>

#include "shangyou/infer/judge.hpp"
#include "shangyou/train/lesson.hpp"
#include "shangyou/train/trainer.hpp"

// Teaching the actor from the search. Its best few moves are played out as the search plays them,
// but in one world, which is the true one. That is a sample of what a search with a perfect belief
// would find, and for the same time it teaches as much as a search in 16 drawn worlds. The playouts
// see further than the critic does, so this improves an actor that self-play no longer does.

namespace shangyou {

template <ExpertModel M, Forecaster J>
class Distillation final : public Course {
 public:
  using State = typename M::State;
  using Deal = std::function<State(Random&)>;

  // The judge plays by the same networks.
  Distillation(const TrainingRun& run, net::Networks& networks, J judge, Deal deal)
      : Course(run, {&networks.actor}), judge_(judge), deal_(std::move(deal)), expert_(networks) {}

  void learn_batch() override {
    for (lessons_ = 0; lessons_ < kBatch && done_ < run_.deals;) {
      Random random(run_.seed, done_++);
      for (State state = deal_(random); !M::is_over(state);) M::play(state, decide(state, random));
    }
    learners_[0].step(kRate * pace());
  }

 private:
  static constexpr int kBatch = 4096, kExploreOneIn = 15;
  static constexpr float kRate = 2e-4f, kEntropy = 0.01f;
  static constexpr float kMostBehind = 7;  // in logits; such a move has next to no gradient

  typename M::Move decide(const State& state, Random& random) {
    auto actor = M::actor(state);
    const auto moves = best_first<typename M::Move>(expert_.score(actor));
    Lesson lesson;
    lesson.count = std::min<int>(Lesson::kMostOptions, moves.size());
    while (moves[0].logit() - moves[lesson.count - 1].logit() > kMostBehind) --lesson.count;
    if (lesson.count == 1) return moves[0].move;

    actor.describe(lesson.position);
    for (int index = 0; index < lesson.count; ++index) {
      actor.describe(moves[index].move, lesson.options[index]);
      lesson.logits[index] = moves[index].logit();
    }
    for (int index = 0; index < lesson.count; ++index)
      lesson.utilities[index] = static_cast<float>(
          judge_.outlook(state, M::turn(state), moves[index].move, J::kHorizon).utility);
    lesson.teach(learners_[0], kEntropy);
    ++lessons_;
    return moves[random.one_in(kExploreOneIn)].move;
  }

  J judge_;
  Deal deal_;
  Expert<M> expert_;
  int lessons_ = 0;
};

}  // namespace shangyou
