#pragma once

#include "shangyou/guandan/bots/expert.hpp"
#include "shangyou/guandan/bots/greedy.hpp"
#include "shangyou/guandan/bots/search.hpp"
#include "shangyou/guandan/deal.hpp"
#include "shangyou/guandan/hidden/sampler.hpp"
#include "shangyou/guandan/position.hpp"
#include "shangyou/guandan/solver/prover.hpp"
#include "shangyou/sim/engine.hpp"

namespace shangyou::guandan {

// A byte for each face.
void write_faces(Cards cards, std::int8_t* row);

class Encoding;

// See GameStudies.
struct Studies {
  static constexpr int kFaces = guandan::kFaces;

  static std::vector<NamedPattern> patterns(const Rules& rules);
  static Word held_patterns(const State& state, int seat);
  static void count_faces(const State& state, int seat, std::int8_t* counts) {
    write_faces(state.hands[seat], counts);
  }
  static std::optional<State> endgame(const State& dealt, std::int64_t cards, Random& random);
  static bool mover_wins(const State&, std::int64_t value) { return value > 0; }
};

// Guandan as one type, for the code that serves every engine.
struct Engine {
  using Rules = guandan::Rules;
  using State = guandan::State;
  using View = guandan::View;
  using Recall = guandan::Recall;
  using Sampler = guandan::Sampler;
  using Prover = guandan::Prover;
  using Dealing = guandan::Dealing;
  using Studies = guandan::Studies;
  using Encoding = guandan::Encoding;

  static constexpr auto deal = guandan::deal;
  static constexpr auto expert_scores = guandan::expert_scores;
  static constexpr auto search_move = guandan::search_move;
  static constexpr auto believed_worlds = guandan::believed_worlds;
  static constexpr auto lapses_of = guandan::lapses_of;

  static Move beginner_move(const State& state) {
    return guandan::beginner_move(View(state, state.turn()));
  }

  static Move greedy_move(const State& state) {
    return guandan::greedy_move(View(state, state.turn()));
  }

  static Move expert_move(const State& state, const Recall& recall, const net::Networks* networks) {
    return guandan::expert_move(View(state, state.turn()), recall, networks);
  }

  static int play_randomly(State& state, Random& random);

  static std::vector<Column> columns(const Rules&) {
    return {{"winner"}, {"length"}, {"places", kPlayers}, {"payoffs", kPlayers},
            {"leader"}, {"level"}};
  }

  // The level is its rank's number, with 14 for the ace.
  static void report(const State& start, const State& end, int length, std::int32_t* row) {
    *row++ = end.order[0];
    *row++ = length;
    for (int seat = 0; seat < kPlayers; ++seat) *row++ = end.place(seat);
    for (int seat = 0; seat < kPlayers; ++seat) *row++ = end.payoff(seat);
    *row++ = start.turn();
    *row++ = 2 + start.level;
  }

  static Names logged_patterns();
  static void log_play(MoveLog& log, const State& before, const Move& move, const State& after);
};

static_assert(shangyou::Engine<Engine>);

}  // namespace shangyou::guandan
