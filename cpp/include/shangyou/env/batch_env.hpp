#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <vector>

#include "shangyou/core/parallel.hpp"
#include "shangyou/core/random.hpp"
#include "shangyou/env/encoding.hpp"

namespace shangyou {

// What the tables show their seats to move, a row a table.
struct BatchStep {
  std::vector<std::int8_t> observations;
  std::vector<std::int8_t> seats;
  std::vector<std::int64_t> rewards;  // by seat; 0 unless `done`
  std::vector<std::uint8_t> done;     // a deal ended, and the rest shows the next one
  std::vector<std::int32_t> actions;  // the legal ones of all tables, end to end
  std::vector<std::int64_t> offsets;  // where each table's actions start, and the last ones end
};

// Many tables of one game, stepped together. Table i draws all its deals from the stream (seed, i).
// One thread at a time may call it.
template <GameEncoding C>
class BatchEnv {
 public:
  using Engine = typename C::Engine;
  using State = typename Engine::State;

  BatchEnv(std::shared_ptr<const C> encoding, std::size_t count, Word seed, int threads)
      : encoding_(std::move(encoding)),
        tables_(count),
        legal_(std::clamp<std::size_t>(count / kTablesForAThread, 1, std::max(threads, 1))) {
    reset(seed);
  }

  const C& encoding() const { return *encoding_; }
  std::size_t size() const { return tables_.size(); }
  Word seed() const { return seed_; }
  const State& state(std::size_t table) const { return tables_[table].state; }

  BatchStep reset(Word seed);
  // Throws before any table changes, unless every action is legal.
  BatchStep step(std::span<const std::int64_t> actions);

 private:
  static constexpr std::size_t kTablesForAThread = 512;  // fewer do not repay starting it

  struct Table {
    State state;
    typename C::PartialMove partial;
    Random random{0};
    std::uint32_t first_legal = 0, legal_count = 0;  // in its worker's list

    typename Engine::View view() const { return {state, state.turn()}; }
  };

  std::size_t first_table(std::size_t worker) const { return size() * worker / legal_.size(); }

  void check(std::span<const std::int64_t> actions) const {
    if (actions.size() != size())
      throw Error(concat("there are ", size(), " tables but ", actions.size(), " actions"));
    for (std::size_t worker = 0; worker < legal_.size(); ++worker)
      for (auto index = first_table(worker), end = first_table(worker + 1); index < end; ++index) {
        const Table& table = tables_[index];
        const auto legal = std::span(legal_[worker]).subspan(table.first_legal, table.legal_count);
        if (std::ranges::find(legal, actions[index]) == legal.end())
          throw IllegalMoveError(concat(
              "table ", index, ": ", why_refused(*encoding_, table.state.turn(), actions[index])));
      }
  }

  // Calls change(index, table, step) for each table, and then shows it.
  template <class Change>
  BatchStep advance(Change change) {
    const std::size_t width = observation_size(*encoding_);
    BatchStep step;
    step.observations.resize(size() * width);
    step.seats.resize(size());
    step.rewards.resize(size() * encoding_->rules().players);
    step.done.resize(size());
    step.offsets.resize(size() + 1);
    run_workers(static_cast<int>(legal_.size()), {}, [&](int worker, const Poll&) {
      auto legal = std::move(legal_[worker]);  // off the cache line that the workers share
      legal.clear();
      for (auto index = first_table(worker), end = first_table(worker + 1); index < end; ++index) {
        Table& table = tables_[index];
        change(index, table, step);
        const auto view = table.view();
        observe(*encoding_, view, table.partial, &step.observations[index * width]);
        step.seats[index] = static_cast<std::int8_t>(view.seat);
        table.first_legal = static_cast<std::uint32_t>(legal.size());
        encoding_->each_action(view, table.partial, [&](int action) { legal.push_back(action); });
        table.legal_count = static_cast<std::uint32_t>(legal.size()) - table.first_legal;
        step.offsets[index + 1] = table.legal_count;
      }
      legal_[worker] = std::move(legal);
    });
    std::partial_sum(step.offsets.begin(), step.offsets.end(), step.offsets.begin());
    step.actions.reserve(step.offsets.back());
    for (const auto& legal : legal_)
      step.actions.insert(step.actions.end(), legal.begin(), legal.end());
    return step;
  }

  std::shared_ptr<const C> encoding_;
  std::vector<Table> tables_;
  std::vector<std::vector<std::int32_t>> legal_;  // for each worker, its tables' legal actions
  Word seed_ = 0;
};

template <GameEncoding C>
BatchStep BatchEnv<C>::reset(Word seed) {
  seed_ = seed;
  return advance([&](std::size_t index, Table& table, BatchStep&) {
    table.random = Random(seed, index);
    table.state = Engine::deal(encoding_->rules(), table.random);
    table.partial = {};
  });
}

template <GameEncoding C>
BatchStep BatchEnv<C>::step(std::span<const std::int64_t> actions) {
  check(actions);
  return advance([&](std::size_t index, Table& table, BatchStep& step) {
    State& state = table.state;
    const auto move =
        encoding_->take(table.view(), table.partial, static_cast<int>(actions[index]));
    if (!move) return;
    state.play(*move);
    if (!state.is_over()) return;
    step.done[index] = true;
    for (int seat = 0; seat < state.players(); ++seat)
      step.rewards[index * state.players() + seat] = state.payoff(seat);
    state = Engine::deal(encoding_->rules(), table.random);
  });
}

}  // namespace shangyou
