#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "shangyou/env/step_writer.hpp"
#include "shangyou/sim/playout.hpp"
#include "shangyou/sim/shoe.hpp"

namespace shangyou {

// What tables do beyond dealing fresh deals to learners.
template <Engine E>
struct TableOptions {
  std::vector<Source<E>> sources{};    // each deal is from one at random
  Policies<typename E::State> bots{};  // by seat; they must outlive the tables
  unsigned learners = ~0u;             // a bit for each seat whose bot does not play
  StepExtras extras{};
};

// Many tables of one game, stepped together. Table i draws all its deals from the stream (seed, i).
// If the encoding has the openings, each plays one match after another. One thread at a time may
// call it.
template <GameEncoding C>
class BatchEnv {
 public:
  using Engine = typename C::Engine;
  using State = typename Engine::State;

  // They need a reset before their first step.
  BatchEnv(std::shared_ptr<const C> encoding, std::size_t count, int threads,
           TableOptions<Engine> options = {});

  std::size_t size() const { return tables_.size(); }
  Word seed() const { return seed_; }
  // None during an opening.
  std::optional<State> state(std::size_t table) const;

  BatchStep reset(Word seed, const Poll& poll = {});
  // Throws before any table changes, unless every action is legal. If the poll throws, which it is
  // asked to only for bots, sources and scores, the tables need a reset.
  BatchStep step(std::span<const std::int64_t> actions, const Poll& poll = {});

 private:
  using Match = typename C::Match;
  using Writer = StepWriter<C>;

  // What every table needs. The rest is in arrays of its own, so that this stays small.
  struct Table {
    State state;
    typename C::PartialMove partial;
    Random random{0};
    int unplayed = 0;   // deals in a row in which no learner has had a turn, the current one too
    bool done = false;  // in this step
  };

  class Seated;

  bool is_slow() const { return !options_.bots.empty() || options_.extras.scores; }
  int workers_for(std::size_t count, int threads) const;

  // Calls change(table, poll) for each table, lets the bots play, and shows the result.
  template <class Change>
  BatchStep advance(const Poll& poll, Change change);

  std::shared_ptr<const C> encoding_;
  TableOptions<Engine> options_;
  MemoryNeeds needs_;
  Crew crew_;
  Writer writer_;
  std::vector<Table> tables_;
  std::vector<std::int64_t> payoffs_;          // by table and seat, where a table is `done`
  std::vector<MemoryOf<Engine>> memories_;     // if anything reads them, and there are no matches
  std::vector<std::optional<Match>> matches_;  // in place of the tables' states
  std::vector<typename Writer::Scores> scores_;
  Word seed_ = 0;
  bool stopped_ = true;
};

// One table with all its parts. It is a Trial for `play_in_lockstep`.
template <GameEncoding C>
class BatchEnv<C>::Seated {
 public:
  Seated(BatchEnv& env, std::size_t index)
      : env_(env),
        index_(index),
        table_(env.tables_[index]),
        match_(env.matches_.empty() ? nullptr : &env.matches_[index]),
        memory_(env.memories_.empty() ? nullptr : &env.memories_[index]) {}

  void reset(Word seed, const Poll& poll) {
    table_ = {.state = {}, .partial = {}, .random = Random(seed, index_), .unplayed = 1};
    start(poll);
  }

  void take(int action) {
    const C& encoding = *env_.encoding_;
    table_.unplayed = 0;
    if (is_opening()) {
      const auto move =
          encoding.opening->take(match().opening_view(turn()), table_.partial, action);
      if (move) play_in_match(*move);
    } else if (const auto move =
                   encoding.take(state(), state().hands[turn()], table_.partial, action)) {
      answer(*move);
    }
  }

  // Until a learner is to move, or a bot that takes batches.
  std::optional<int> advance(const Poll& poll) {
    for (;;) {
      while (match_ ? match().is_over() : table_.state.is_over()) start(poll);
      if (env_.options_.learners >> turn() & 1) return std::nullopt;
      const Policy<State>& bot = env_.options_.bots[turn()];
      if (bot.batch && !is_opening()) return turn();
      if (match_)
        play_in_match(match().choice(bot, poll));
      else
        answer(choose_move<Engine>(bot, table_.state, table_.random, {"table", index_, poll},
                                   *memory_));
      if (table_.unplayed > 1) poll();
    }
  }

  Request<State> request() const {
    return {&state(), match_ ? &match().memory() : memory_, index_, turn()};
  }

  void answer(const typename State::Move& move) {
    if (match_) return play_in_match(move);
    if (memory_) memory_->note(table_.state, move);
    table_.state.play(move);
    if (table_.state.is_over()) end_deal([&](int seat) { return table_.state.payoff(seat); });
  }

  void show(typename Writer::Row& row) {
    if (is_opening())
      row.show(match().opening_view(turn()), table_.partial,
               [&](int seat) { return match().hand(seat); });
    else
      row.show(request(), table_.partial, env_.scores_.empty() ? nullptr : &env_.scores_[index_]);
    if (std::exchange(table_.done, false)) row.reward(payoffs());
  }

 private:
  Match& match() const { return **match_; }
  bool is_opening() const { return match_ && match().is_opening(); }
  const State& state() const { return match_ ? match().state() : table_.state; }
  int turn() const { return match_ ? match().turn() : table_.state.turn(); }
  int players() const { return env_.encoding_->rules().players; }
  std::int64_t* payoffs() const { return &env_.payoffs_[index_ * players()]; }

  SHANGYOU_NOINLINE void start(const Poll& poll) {
    const auto& rules = env_.encoding_->rules();
    if (match_) {
      match_->emplace(rules, Shoe(table_.random.next(), index_), C::kMatchSetup, env_.needs_);
      return;
    }
    const auto& sources = env_.options_.sources;
    const auto pick =
        sources.size() > 1 ? table_.random.below(static_cast<std::uint32_t>(sources.size())) : 0;
    table_.state =
        sources.empty() ? Engine::deal(rules, table_.random) : sources[pick](table_.random, poll);
    if (memory_) *memory_ = MemoryOf<Engine>(table_.state, {}, env_.needs_);
    if (table_.state.is_over()) end_deal([](int) { return 0; });
  }

  SHANGYOU_NOINLINE void play_in_match(const typename Match::Move& move) {
    const int rounds = match().rounds();
    match().play(move);
    if (match().rounds() > rounds) end_deal([&](int seat) { return match().last_payoff(seat); });
  }

  // A deal in which no learner had a turn is skipped.
  template <class Payoff>
  void end_deal(Payoff payoff) {
    constexpr int kMostTries = 1000;
    if (table_.unplayed == kMostTries)
      throw Error("no_learner_turn", "{tries} deals in a row ended before a learner had a turn",
                  kMostTries);
    if (table_.unplayed++) return;
    table_.done = true;
    for (int seat = 0; seat < players(); ++seat) payoffs()[seat] = payoff(seat);
  }

  BatchEnv& env_;
  std::size_t index_;
  Table& table_;
  std::optional<Match>* match_;
  MemoryOf<Engine>* memory_;
};

template <GameEncoding C>
BatchEnv<C>::BatchEnv(std::shared_ptr<const C> encoding, std::size_t count, int threads,
                      TableOptions<Engine> options)
    : encoding_(std::move(encoding)),
      options_(std::move(options)),
      needs_(memory_needs(options_.bots) | options_.extras.needs()),
      crew_(workers_for(count, threads)),
      writer_(*encoding_, options_.extras, crew_),
      tables_(count),
      payoffs_(count * encoding_->rules().players),
      memories_(!encoding_->opening && (is_slow() || needs_ != kNoMemory) ? count : 0),
      matches_(encoding_->opening ? count : 0),
      scores_(options_.extras.scores ? count : 0) {}

template <GameEncoding C>
int BatchEnv<C>::workers_for(std::size_t count, int threads) const {
  // Fewer do not repay waking a thread.
  constexpr std::size_t kPlainTables = 512, kSlowTables = 16;
  if (std::ranges::any_of(options_.bots, &Policy<State>::needs_one_thread)) return 1;
  return static_cast<int>(
      std::clamp<std::size_t>(count / (is_slow() ? kSlowTables : kPlainTables), 1, threads));
}

template <GameEncoding C>
auto BatchEnv<C>::state(std::size_t table) const -> std::optional<State> {
  if (matches_.empty()) return tables_[table].state;
  const std::optional<Match>& match = matches_[table];
  return match && !match->is_opening() ? std::optional(match->state()) : std::nullopt;
}

template <GameEncoding C>
template <class Change>
BatchStep BatchEnv<C>::advance(const Poll& given_poll, Change change) {
  const Poll poll = is_slow() || !options_.sources.empty() ? given_poll : Poll();
  const bool in_lockstep = !options_.bots.empty() && lockstep_size(options_.bots);
  stopped_ = true;
  if (in_lockstep) {
    std::vector<Seated> tables;
    for (std::size_t index = 0; index < size(); ++index)
      change(tables.emplace_back(*this, index), index, poll);
    play_in_lockstep(tables, options_.bots, "table", crew_, poll);
  }
  BatchStep step =
      writer_.write(size(), poll, [&](std::size_t index, auto& row, const Poll& own_poll) {
        Seated table(*this, index);
        if (!in_lockstep) {
          change(table, index, own_poll);
          table.advance(own_poll);
        }
        table.show(row);
      });
  stopped_ = false;
  return step;
}

template <GameEncoding C>
BatchStep BatchEnv<C>::reset(Word seed, const Poll& poll) {
  seed_ = seed;
  return advance(
      poll, [&](Seated& table, std::size_t, const Poll& own_poll) { table.reset(seed, own_poll); });
}

template <GameEncoding C>
BatchStep BatchEnv<C>::step(std::span<const std::int64_t> actions, const Poll& poll) {
  if (stopped_) throw Error("needs_reset", "a step was stopped halfway, so call reset()");
  writer_.check(actions);
  return advance(poll, [&](Seated& table, std::size_t index, const Poll&) {
    table.take(static_cast<int>(actions[index]));
  });
}

}  // namespace shangyou
