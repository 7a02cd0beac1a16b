#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "shangyou/env/past.hpp"
#include "shangyou/sim/policy.hpp"

// Showing many tables to a learner at once, as arrays.

namespace shangyou {

// Memory for numbers that are about to be written, which is therefore not cleared.
template <class Number>
class Unwritten {
 public:
  Unwritten(std::size_t size = 0) : numbers_(size ? new Number[size] : nullptr), size_(size) {}

  Number* data() const { return numbers_.get(); }
  std::size_t size() const { return size_; }
  Number& operator[](std::size_t index) const { return numbers_[index]; }

 private:
  std::unique_ptr<Number[]> numbers_;
  std::size_t size_;
};

// What the tables show their seats to move, a row a table.
struct BatchStep {
  Unwritten<std::int8_t> observations, seats;
  Unwritten<std::int64_t> rewards;  // by seat; 0 unless `done`
  Unwritten<bool> done;             // a deal ended, and the rest shows the next one
  Unwritten<std::int32_t> actions;  // the legal ones of all tables, end to end
  Unwritten<std::int64_t> offsets;  // where each table's actions start, and the last ones end
  // These are empty unless they were asked for.
  Unwritten<std::int8_t> played, recent, hands;
  Unwritten<float> scores;  // one for each action
};

// What a step shows beside the observations.
struct StepExtras {
  bool played = false, hands = false, scores = false;
  int recent = 0;
  std::shared_ptr<const net::Networks> networks{};  // for the scores, if not the built-in ones

  MemoryNeeds needs() const {
    return {.recall = scores, .history = false, .tracks = std::max<int>(played, recent)};
  }
};

template <GameEncoding C>
class StepWriter {
 public:
  using Engine = typename C::Engine;
  using State = typename Engine::State;
  using View = typename Engine::View;
  using PartialMove = typename C::PartialMove;
  // A move of several actions is scored at the first of them, and the scores are kept in this.
  using Scores = std::vector<Scored<typename State::Move>>;

  // Far below any score, and yet finite, so that a mask of minus infinity is lower still.
  static constexpr float kUnconsidered = -1000;

  class Row;

  // It refers to all three.
  StepWriter(const C& encoding, const StepExtras& extras, Crew& crew)
      : encoding_(encoding),
        extras_(extras),
        crew_(crew),
        players_(encoding.rules().players),
        width_(observation_size(encoding)),
        shares_(crew.size()) {}

  // Calls show(index, row, poll) for each table, which must call one of the row's `show`s.
  template <class Show>
  BatchStep write(std::size_t tables, const Poll& poll, Show show);

  // Throws IllegalMoveError unless each action was legal at its table in the latest step.
  void check(std::span<const std::int64_t> actions);

 private:
  // One worker's tables. No other writes to its cache lines.
  struct alignas(64) Share {
    std::vector<std::int32_t> actions;
    std::vector<float> scores;
    std::vector<std::uint32_t> ends;  // of each table's actions
    std::vector<std::int8_t> seats;
    std::vector<float> by_action;  // room for one table's scores
  };

  const C& encoding_;
  const StepExtras& extras_;
  Crew& crew_;
  std::size_t players_, width_, tables_ = 0;
  std::vector<Share> shares_;
};

// One table's part of a step.
template <GameEncoding C>
class StepWriter<C>::Row {
 public:
  Row(const StepWriter& writer, BatchStep& step, Share& share, std::size_t index)
      : writer_(writer), step_(step), share_(share), index_(index) {}

  // `kept` may be null unless there are scores.
  void show(const Request<State>& request, const PartialMove& partial, Scores* kept) {
    const C& encoding = writer_.encoding_;
    const StepExtras& extras = writer_.extras_;
    const View view(*request.state, request.state->turn());
    run_hot([&] {
      std::int8_t* const end = observe(encoding, view, partial, observation());
      if (encoding.opening) std::fill(end, observation() + writer_.width_, 0);
      if (extras.needs().tracks) show_tracks(view, request.memory->tracks);
      if (extras.hands)
        write_by_seat<C>(view, seats_cards(step_.hands),
                         [&](int seat) { return request.state->hands[seat]; });
    });
    encoding.each_action(view, partial, [&](int action) { share_.actions.push_back(action); });
    if (extras.scores)
      add_scores([&](auto offer) {
        for (const auto& scored : scores_for(view, request.memory->recall, partial, *kept))
          encoding.each_action_toward(view, partial, scored.move,
                                      [&](int action) { offer(action, scored.logit()); });
      });
    finish(request.seat);
  }

  // hand_of(seat) gives what is known of a hand.
  template <class HandOf>
  void show(const typename State::OpeningView& view, const PartialMove& partial, HandOf hand_of) {
    const auto& opening = *writer_.encoding_.opening;
    const StepExtras& extras = writer_.extras_;
    const View table = opening.table_in(view);
    std::int8_t* rest = observe(writer_.encoding_, table, partial, observation());
    opening.each_field(view, FieldWriter{rest});
    show_tracks(table, {});
    if (extras.hands) write_by_seat<C>(table, seats_cards(step_.hands), hand_of);
    for (const int action : opening.actions(view, partial)) share_.actions.push_back(action);
    if (extras.scores)
      add_scores([&](auto offer) {
        for (const auto [action, score] : opening.scores(view, partial, extras.networks.get()))
          offer(action, score);
      });
    finish(view.seat);
  }

  // After `show`.
  void reward(const std::int64_t* payoffs) {
    step_.done[index_] = true;
    std::copy_n(payoffs, writer_.players_, &step_.rewards[index_ * writer_.players_]);
  }

 private:
  std::int8_t* observation() const { return &step_.observations[index_ * writer_.width_]; }
  std::int8_t* seats_cards(const Unwritten<std::int8_t>& all) const {
    return &all[index_ * writer_.players_ * C::kFaces];
  }

  void show_tracks(const View& view, const Tracks<decltype(View::hand)>& tracks) const {
    if (writer_.extras_.played) write_played<C>(view, tracks, seats_cards(step_.played));
    if (const int moves = writer_.extras_.recent)
      write_recent<C>(view, tracks, moves,
                      &step_.recent[index_ * moves * (C::kFaces + writer_.players_)]);
  }

  std::span<const Scored<typename State::Move>> scores_for(const View& view,
                                                           const typename State::Recall& recall,
                                                           const PartialMove& partial,
                                                           Scores& kept) const {
    const auto afresh = [&] {
      return Engine::expert_scores(view, recall, writer_.extras_.networks.get());
    };
    if constexpr (std::is_empty_v<PartialMove>) {
      return afresh();
    } else {
      if (partial == PartialMove()) {
        const auto scores = afresh();
        kept.assign(scores.begin(), scores.end());
      }
      return kept;
    }
  }

  // Each action scores as the best of the moves that it leads on to. Of those that lead to none,
  // the last is put first: it is a pass or the end of a lead, if there is one.
  template <class EachOffer>
  void add_scores(EachOffer each_offer) {
    const auto actions = std::span(share_.actions).subspan(share_.scores.size());
    std::vector<float>& by_action = share_.by_action;
    by_action.resize(writer_.encoding_.action_count());
    for (const int action : actions) by_action[action] = kUnconsidered - 1;
    by_action[actions.back()] = kUnconsidered;
    each_offer(
        [&](int action, float score) { by_action[action] = std::max(by_action[action], score); });
    for (const int action : actions) share_.scores.push_back(by_action[action]);
  }

  void finish(int seat) {
    share_.ends.push_back(static_cast<std::uint32_t>(share_.actions.size()));
    share_.seats.push_back(static_cast<std::int8_t>(seat));
  }

  const StepWriter& writer_;
  BatchStep& step_;
  Share& share_;
  std::size_t index_;
};

template <GameEncoding C>
template <class Show>
BatchStep StepWriter<C>::write(std::size_t tables, const Poll& poll, Show show) {
  constexpr std::size_t kTablesBetweenPolls = 64;
  tables_ = tables;
  BatchStep step;
  step.observations = tables * width_;
  step.seats = tables;
  step.rewards = tables * players_;
  step.done = tables;
  step.offsets = tables + 1;
  step.played = tables * extras_.played * players_ * C::kFaces;
  step.hands = tables * extras_.hands * players_ * C::kFaces;
  step.recent = tables * extras_.recent * (C::kFaces + players_);
  crew_.run(poll, [&](int worker, const Poll& own_poll) {
    Share& share = shares_[worker];
    share.actions.clear();
    share.scores.clear();
    share.ends.clear();
    share.seats.clear();
    const std::size_t first = crew_.first_of(worker, tables),
                      end = crew_.first_of(worker + 1, tables);
    std::fill_n(step.done.data() + first, end - first, false);
    std::fill_n(step.rewards.data() + first * players_, (end - first) * players_, 0);
    for (std::size_t index = first; index < end; ++index) {
      if ((index + 1) % kTablesBetweenPolls == 0) own_poll();
      Row row(*this, step, share, index);
      show(index, row, own_poll);
    }
    std::ranges::copy(share.seats, step.seats.data() + first);
  });

  std::size_t actions = 0;
  for (const Share& share : shares_) actions += share.actions.size();
  step.actions = actions;
  step.scores = actions * extras_.scores;
  std::int64_t start = 0, *offset = step.offsets.data();
  *offset++ = 0;
  for (const Share& share : shares_) {
    std::ranges::copy(share.actions, step.actions.data() + start);
    if (extras_.scores) std::ranges::copy(share.scores, step.scores.data() + start);
    for (const std::uint32_t end : share.ends) *offset++ = start + end;
    start += std::ssize(share.actions);
  }
  return step;
}

template <GameEncoding C>
void StepWriter<C>::check(std::span<const std::int64_t> actions) {
  if (actions.size() != tables_)
    throw Error("action_count", "there are {tables} tables but {} actions", tables_,
                actions.size());
  // The first of a worker's tables whose action is illegal, or else the end of them.
  const auto first_illegal = [&](int worker) {
    const Share& share = shares_[worker];
    std::size_t index = crew_.first_of(worker, tables_);
    const std::int32_t* legal = share.actions.data();
    for (const std::uint32_t end : share.ends) {
      bool found = false;
      for (; legal != share.actions.data() + end; ++legal) found |= *legal == actions[index];
      if (!found) break;
      ++index;
    }
    return index;
  };
  std::atomic<bool> all_legal = true;
  crew_.run({}, [&](int worker, const Poll&) {
    if (first_illegal(worker) != crew_.first_of(worker + 1, tables_)) all_legal = false;
  });
  for (int worker = 0; !all_legal; ++worker)
    if (const auto index = first_illegal(worker); index != crew_.first_of(worker + 1, tables_)) {
      const int seat = shares_[worker].seats[index - crew_.first_of(worker, tables_)];
      throw IllegalMoveError(
          why_refused(encoding_, seat, actions[index]).after("table {table}: ", index));
    }
}

}  // namespace shangyou
