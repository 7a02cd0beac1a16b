#pragma once

#include "shangyou/shengji/deal.hpp"
#include "shangyou/shengji/greedy.hpp"
#include "shangyou/shengji/position.hpp"
#include "shangyou/shengji/prover.hpp"
#include "shangyou/shengji/random_play.hpp"
#include "shangyou/shengji/sampler.hpp"
#include "shangyou/shengji/simulation.hpp"

namespace shangyou::shengji {

// Sheng Ji as one type, for the code that serves both engines.
struct Engine {
  using Rules = shengji::Rules;
  using State = shengji::State;
  using View = shengji::View;
  using Sampler = shengji::Sampler;
  using Prover = shengji::Prover;

  static constexpr auto deal = shengji::deal;
  static constexpr auto play_randomly = shengji::play_randomly;
  static constexpr auto columns = round_columns;
  static constexpr auto report = report_round;

  static Move greedy_move(const State& state) {
    return shengji::greedy_move(View(state, state.turn()));
  }
};

}  // namespace shangyou::shengji
