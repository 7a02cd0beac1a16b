#pragma once

#include <cstdint>
#include <vector>

#include "shangyou/climbing/deal.hpp"
#include "shangyou/climbing/greedy.hpp"
#include "shangyou/climbing/position.hpp"
#include "shangyou/climbing/prover.hpp"
#include "shangyou/climbing/random_play.hpp"
#include "shangyou/climbing/sampler.hpp"
#include "shangyou/core/column.hpp"

namespace shangyou::climbing {

// The climbing games as one type, for the code that serves both engines.
struct Engine {
  using Rules = climbing::Rules;
  using State = climbing::State;
  using View = climbing::View;
  using Sampler = climbing::Sampler;
  using Prover = climbing::Prover;

  static State deal(const Rules& rules, Random& random) { return climbing::deal(rules, random); }

  static Move greedy_move(const State& state) {
    return climbing::greedy_move(View(state, state.turn()));
  }

  static int play_randomly(State& state, Random& random) {
    return climbing::play_randomly(state, random);
  }

  static std::vector<Column> columns(const Rules& rules) {
    return {{"winner"}, {"length"}, {"places", rules.players}, {"payoffs", rules.players}};
  }

  static void report(const State& state, int length, std::int32_t* row) {
    *row++ = state.order[0];
    *row++ = length;
    for (int seat = 0; seat < state.players(); ++seat) *row++ = state.place(seat);
    for (int seat = 0; seat < state.players(); ++seat) *row++ = state.payoff(seat);
  }
};

}  // namespace shangyou::climbing
