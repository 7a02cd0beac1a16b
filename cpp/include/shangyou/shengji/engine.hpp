#pragma once

#include "shangyou/shengji/bots/expert.hpp"
#include "shangyou/shengji/bots/greedy.hpp"
#include "shangyou/shengji/bots/search.hpp"
#include "shangyou/shengji/deal.hpp"
#include "shangyou/shengji/hidden/sampler.hpp"
#include "shangyou/shengji/position.hpp"
#include "shangyou/shengji/simulation.hpp"
#include "shangyou/shengji/solver/prover.hpp"

namespace shangyou::shengji {

class Encoding;

// See GameStudies.
struct Studies {
  static constexpr int kFaces = kDeckSize;

  static std::vector<NamedPattern> patterns(const Rules& rules);
  static Word held_patterns(const State& state, int seat);
  static void count_faces(const State& state, int seat, std::int8_t* counts);
  static std::optional<State> endgame(const State& dealt, std::int64_t cards, Random& random);
  static bool mover_wins(const State& state, std::int64_t value);
};

// Sheng Ji as one type, for the code that serves every engine.
struct Engine {
  using Rules = shengji::Rules;
  using State = shengji::State;
  using View = shengji::View;
  using Recall = shengji::Recall;
  using Sampler = shengji::Sampler;
  using Prover = shengji::Prover;
  using Dealing = shengji::Dealing;
  using Studies = shengji::Studies;
  using Encoding = shengji::Encoding;

  static constexpr auto deal = shengji::deal;
  static constexpr auto play_randomly = shengji::play_randomly;
  static constexpr auto columns = round_columns;
  static constexpr auto report = report_round;

  static Move expert_move(const State& state, const Recall& recall, const net::Networks* networks) {
    return shengji::expert_move(View(state, state.turn()), recall, networks);
  }

  static constexpr auto expert_scores = shengji::expert_scores;
  static constexpr auto search_move = shengji::search_move;
  static constexpr auto believed_worlds = shengji::believed_worlds;
  static constexpr auto lapses_of = shengji::lapses_of;

  static Move beginner_move(const State& state) {
    return shengji::beginner_move(View(state, state.turn()));
  }

  static Move greedy_move(const State& state) {
    return shengji::greedy_move(View(state, state.turn()));
  }

  static Names logged_patterns();
  static void log_play(MoveLog& log, const State& before, Move move, const State& after);
};

static_assert(shangyou::Engine<Engine>);

}  // namespace shangyou::shengji
