#pragma once

#include <cstdint>
#include <vector>

#include "shangyou/climbing/bots/expert.hpp"
#include "shangyou/climbing/bots/greedy.hpp"
#include "shangyou/climbing/bots/search.hpp"
#include "shangyou/climbing/deal.hpp"
#include "shangyou/climbing/hidden/sampler.hpp"
#include "shangyou/climbing/position.hpp"
#include "shangyou/climbing/solver/prover.hpp"
#include "shangyou/sim/engine.hpp"

namespace shangyou::climbing {

class Encoding;

// See GameStudies.
struct Studies {
  static constexpr int kFaces = kRanks;

  static std::vector<NamedPattern> patterns(const Rules& rules);
  static Word held_patterns(const State& state, int seat);
  static void count_faces(const State& state, int seat, std::int8_t* counts);
  static std::optional<State> endgame(const State& dealt, std::int64_t cards, Random& random);
  static bool mover_wins(const State& state, std::int64_t value);
};

// The climbing games as one type, for the code that serves every engine.
struct Engine {
  using Rules = climbing::Rules;
  using State = climbing::State;
  using View = climbing::View;
  using Recall = climbing::Recall;
  using Sampler = climbing::Sampler;
  using Prover = climbing::Prover;
  using Dealing = climbing::Dealing;
  using Studies = climbing::Studies;
  using Encoding = climbing::Encoding;

  static State deal(const Rules& rules, Random& random) { return climbing::deal(rules, random); }

  static constexpr auto expert_scores = climbing::expert_scores;
  static constexpr auto search_move = climbing::search_move;
  static constexpr auto believed_worlds = climbing::believed_worlds;
  static constexpr auto lapses_of = climbing::lapses_of;

  static Move beginner_move(const State& state) {
    return climbing::beginner_move(View(state, state.turn()));
  }

  static Move greedy_move(const State& state) {
    return climbing::greedy_move(View(state, state.turn()));
  }

  static Move expert_move(const State& state, const Recall& recall, const net::Networks* networks) {
    return climbing::expert_move(View(state, state.turn()), recall, networks);
  }

  static int play_randomly(State& state, Random& random) {
    return climbing::play_randomly(state, random);
  }

  static std::vector<Column> columns(const Rules& rules) {
    std::vector<Column> columns{
        {"winner"}, {"length"}, {"places", rules.players}, {"payoffs", rules.players}, {"leader"}};
    if (rules.ends_on_three()) columns.push_back({"traded", rules.players});
    return columns;
  }

  static void report(const State& start, const State& end, int length, std::int32_t* row) {
    *row++ = end.order[0];
    *row++ = length;
    for (int seat = 0; seat < end.players(); ++seat) *row++ = end.place(seat);
    for (int seat = 0; seat < end.players(); ++seat) *row++ = end.payoff(seat);
    *row++ = start.turn();
    for (int seat = 0; end.rules.ends_on_three() && seat < end.players(); ++seat)
      *row++ = start.traded.seats >> seat & 1;
  }

  static Names logged_patterns();
  static void log_play(MoveLog& log, const State& before, const Move& move, const State& after);
};

static_assert(shangyou::Engine<Engine>);

}  // namespace shangyou::climbing
