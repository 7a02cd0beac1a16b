#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "shangyou/core/parallel.hpp"
#include "shangyou/core/random.hpp"
#include "shangyou/env/past.hpp"
#include "shangyou/sim/playout.hpp"

namespace shangyou {

// What tables do beyond dealing fresh deals to learners.
template <Engine E>
struct TableOptions {
  std::vector<Source<E>> sources{};                              // each deal is from one at random
  std::vector<std::optional<Policy<typename E::State>>> bots{};  // by seat, with none for a learner
  // What a step shows beside the observations.
  bool played = false, hands = false;
  int recent = 0;

  bool remembers() const { return !bots.empty() || played || recent; }
};

// What the tables show their seats to move, a row a table.
struct BatchStep {
  std::vector<std::int8_t> observations;
  std::vector<std::int8_t> seats;
  std::vector<std::int64_t> rewards;  // by seat; 0 unless `done`
  std::vector<std::uint8_t> done;     // a deal ended, and the rest shows the next one
  std::vector<std::int32_t> actions;  // the legal ones of all tables, end to end
  std::vector<std::int64_t> offsets;  // where each table's actions start, and the last ones end
  std::vector<std::int8_t> played, recent, hands;  // empty unless the options ask for them
};

// Many tables of one game, stepped together. Table i draws all its deals from the stream (seed, i).
// One thread at a time may call it.
template <GameEncoding C>
class BatchEnv {
 public:
  using Engine = typename C::Engine;
  using State = typename Engine::State;

  BatchEnv(std::shared_ptr<const C> encoding, std::size_t count, Word seed, int threads,
           TableOptions<Engine> options = {}, const Poll& poll = {})
      : encoding_(std::move(encoding)),
        options_(std::move(options)),
        tables_(count),
        memories_(options_.remembers() ? count : 0),
        legal_(std::clamp<std::size_t>(
            count / (options_.bots.empty() ? kTablesForAThread : kTablesWithBots), 1,
            std::max(threads, 1))) {
    reset(seed, poll);
  }

  const C& encoding() const { return *encoding_; }
  std::size_t size() const { return tables_.size(); }
  Word seed() const { return seed_; }
  const State& state(std::size_t table) const { return tables_[table].state; }

  BatchStep reset(Word seed, const Poll& poll = {});
  // Throws before any table changes, unless every action is legal. If the poll throws, which it is
  // asked to only for bots and sources, the tables need a reset.
  BatchStep step(std::span<const std::int64_t> actions, const Poll& poll = {});

 private:
  // Fewer do not repay starting it.
  static constexpr std::size_t kTablesForAThread = 512, kTablesWithBots = 16;

  struct Table {
    State state;
    typename C::PartialMove partial;
    Random random{0};
    std::uint32_t first_legal = 0, legal_count = 0;  // in its worker's list

    typename Engine::View view() const { return {state, state.turn()}; }
  };

  // Apart from the tables, which stay small for learners that need none of it.
  struct Remembered {
    MemoryOf<Engine> bots;
    Past<C> past;
  };

  bool is_bot(int seat) const { return !options_.bots.empty() && options_.bots[seat]; }

  void play(std::size_t index, const typename State::Move& move) {
    State& state = tables_[index].state;
    if (memories_.empty()) return state.play(move);
    const int seat = state.turn();
    const auto gone = state.played;
    memories_[index].bots.note(state, move);
    state.play(move);
    memories_[index].past.note(seat, state.played - gone);
  }

  void let_bots_play(std::size_t index, const Poll& poll) {
    for (Table& table = tables_[index]; !table.state.is_over() && is_bot(table.state.turn());
         poll())
      play(index, choose_move<Engine>(*options_.bots[table.state.turn()], table.state, table.random,
                                      {"table", index, poll}, memories_[index].bots));
  }

  void start_remembering(std::size_t index) {
    std::vector<Policy<State>> bots;
    for (const auto& bot : options_.bots)
      if (bot) bots.push_back(*bot);
    memories_[index] = {memory_for<Engine>(bots, tables_[index].state, {}), {}};
  }

  // Until a learner is to move.
  void deal(std::size_t index, const Poll& poll) {
    constexpr int kMostTries = 1000;
    Table& table = tables_[index];
    const auto& sources = options_.sources;
    for (int tries = 0; tries < kMostTries; ++tries) {
      const auto pick =
          sources.size() > 1 ? table.random.below(static_cast<std::uint32_t>(sources.size())) : 0;
      table.state = sources.empty() ? Engine::deal(encoding_->rules(), table.random)
                                    : sources[pick](table.random, poll);
      if (!memories_.empty()) start_remembering(index);
      let_bots_play(index, poll);
      if (!table.state.is_over()) return;
    }
    throw Error("no_learner_turn", "{tries} deals in a row ended before a learner had a turn",
                kMostTries);
  }

  void show_extras(std::size_t index, const typename Engine::View& view, BatchStep& step) const {
    const auto rows = [&](std::vector<std::int8_t>& all) {
      return &all[all.size() / size() * index];
    };
    if (options_.played) memories_[index].past.write_played(view, rows(step.played));
    if (options_.recent)
      memories_[index].past.write_recent(view, options_.recent, rows(step.recent));
    for (int seat = 0; options_.hands && seat < view.players(); ++seat)
      C::write_cards(view, tables_[index].state.hands[seat],
                     rows(step.hands) + Past<C>::ahead_of(view, seat) * C::kFaces);
  }

  std::size_t first_table(std::size_t worker) const { return size() * worker / legal_.size(); }

  void check(std::span<const std::int64_t> actions) const {
    if (stopped_) throw Error("needs_reset", "a step was stopped halfway, so call reset()");
    if (actions.size() != size())
      throw Error("action_count", "there are {tables} tables but {} actions", size(),
                  actions.size());
    for (std::size_t worker = 0; worker < legal_.size(); ++worker)
      for (auto index = first_table(worker), end = first_table(worker + 1); index < end; ++index) {
        const Table& table = tables_[index];
        const auto legal = std::span(legal_[worker]).subspan(table.first_legal, table.legal_count);
        if (std::ranges::find(legal, actions[index]) == legal.end())
          throw IllegalMoveError(why_refused(*encoding_, table.state.turn(), actions[index])
                                     .after("table {table}: ", index));
      }
  }

  // Calls change(index, table, step, poll) for each table, and then shows it.
  template <class Change>
  BatchStep advance(const Poll& poll, Change change) {
    const std::size_t players = encoding_->rules().players;
    const std::size_t width = observation_size(*encoding_);
    BatchStep step;
    step.observations.resize(size() * width);
    step.seats.resize(size());
    step.rewards.resize(size() * players);
    step.done.resize(size());
    step.offsets.resize(size() + 1);
    step.played.resize(size() * options_.played * players * C::kFaces);
    step.hands.resize(size() * options_.hands * players * C::kFaces);
    step.recent.resize(size() * options_.recent * (C::kFaces + players));
    stopped_ = true;
    const bool may_be_long = !options_.bots.empty() || !options_.sources.empty();
    run_workers(
        static_cast<int>(legal_.size()), may_be_long ? poll : Poll(),
        [&](int worker, const Poll& own_poll) {
          auto legal = std::move(legal_[worker]);  // off the cache line that the workers share
          legal.clear();
          for (auto index = first_table(worker), end = first_table(worker + 1); index < end;
               ++index) {
            Table& table = tables_[index];
            change(index, table, step, own_poll);
            const auto view = table.view();
            observe(*encoding_, view, table.partial, &step.observations[index * width]);
            show_extras(index, view, step);
            step.seats[index] = static_cast<std::int8_t>(view.seat);
            table.first_legal = static_cast<std::uint32_t>(legal.size());
            encoding_->each_action(view, table.partial,
                                   [&](int action) { legal.push_back(action); });
            table.legal_count = static_cast<std::uint32_t>(legal.size()) - table.first_legal;
            step.offsets[index + 1] = table.legal_count;
          }
          legal_[worker] = std::move(legal);
        });
    stopped_ = false;
    std::partial_sum(step.offsets.begin(), step.offsets.end(), step.offsets.begin());
    step.actions.reserve(step.offsets.back());
    for (const auto& legal : legal_)
      step.actions.insert(step.actions.end(), legal.begin(), legal.end());
    return step;
  }

  std::shared_ptr<const C> encoding_;
  TableOptions<Engine> options_;
  std::vector<Table> tables_;
  std::vector<Remembered> memories_;
  std::vector<std::vector<std::int32_t>> legal_;  // for each worker, its tables' legal actions
  Word seed_ = 0;
  bool stopped_ = false;
};

template <GameEncoding C>
BatchStep BatchEnv<C>::reset(Word seed, const Poll& poll) {
  seed_ = seed;
  return advance(poll, [&](std::size_t index, Table& table, BatchStep&, const Poll& own_poll) {
    table.random = Random(seed, index);
    table.partial = {};
    deal(index, own_poll);
  });
}

template <GameEncoding C>
BatchStep BatchEnv<C>::step(std::span<const std::int64_t> actions, const Poll& poll) {
  check(actions);
  return advance(poll, [&](std::size_t index, Table& table, BatchStep& step, const Poll& own_poll) {
    const State& state = table.state;
    const auto move =
        encoding_->take(table.view(), table.partial, static_cast<int>(actions[index]));
    if (!move) return;
    play(index, *move);
    let_bots_play(index, own_poll);
    if (!state.is_over()) return;
    step.done[index] = true;
    for (int seat = 0; seat < state.players(); ++seat)
      step.rewards[index * state.players() + seat] = state.payoff(seat);
    deal(index, own_poll);
  });
}

}  // namespace shangyou
