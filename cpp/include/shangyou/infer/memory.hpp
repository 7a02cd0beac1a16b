#pragma once

#include <algorithm>
#include <vector>

#include "shangyou/core/bits.hpp"

namespace shangyou {

// Where play starts: a state, and what is known to have led to it.
template <class State>
struct Outset {
  State state;
  decltype(State::View::history) history{};
};

// The cards that really left the hands, by move and by seat. A failed throw shows those only once
// it has been made, so each call takes all the cards that have been `played` by then.
template <class Cards>
class Tracks {
 public:
  // Before the seat's move is made.
  void note(int seat, int players, Cards played) {
    constexpr int kUsualMoves = 96;
    if (moves_.empty()) {
      moves_.reserve(kUsualMoves);
      by_seat_.resize(players);
    } else {
      by_seat_[moves_.back().seat] += played - moves_.back().played_before;
    }
    moves_.push_back({seat, played});
  }

  Cards of_seat(int seat, Cards played) const {
    if (moves_.empty()) return {};
    const Made& last = moves_.back();
    return by_seat_[seat] + (seat == last.seat ? played - last.played_before : Cards{});
  }

  // Calls visit(seat, cards) for up to so many moves, from the latest back.
  template <class Visit>
  void each_recent(int count, Cards played, Visit visit) const {
    for (auto move = moves_.rbegin(); move != moves_.rend() && count--; ++move) {
      visit(move->seat, played - move->played_before);
      played = move->played_before;
    }
  }

  // Fetches what a new move and the latest few will touch.
  void prefetch(int recent) const {
    constexpr int kMovesInALine = 64 / sizeof(Made);
    if (moves_.empty()) return;
    shangyou::prefetch(&by_seat_.front());
    shangyou::prefetch(&by_seat_.back());
    const auto end = std::ssize(moves_);
    for (auto at = end; at >= std::max<std::ptrdiff_t>(end - recent - 1, 0); at -= kMovesInALine)
      shangyou::prefetch(moves_.data() + at);
  }

 private:
  struct Made {
    int seat;
    Cards played_before;
  };

  std::vector<Made> moves_;
  std::vector<Cards> by_seat_;  // without the latest move
};

// The parts of a Memory that are kept up.
struct MemoryNeeds {
  bool recall = true, history = true, tracks = true;

  MemoryNeeds operator|(MemoryNeeds other) const {
    return {recall || other.recall, history || other.history, tracks || other.tracks};
  }
  bool operator==(const MemoryNeeds&) const = default;
};
inline constexpr MemoryNeeds kNoMemory{false, false, false};

// What the seats remember of a deal: its history, and the summaries of that which the expert and
// learners read. A run keeps only what its policies need.
template <class View, class Recall>
struct Memory {
  MemoryNeeds needs;
  Recall recall;
  Tracks<decltype(View::hand)> tracks;
  decltype(View::history) history;
  decltype(View::facts) facts;  // that an opening made public; they are kept with the history

  Memory() = default;

  // `past` is what led to `now`, a state or a view.
  template <class Position>
  explicit Memory(const Position& now, const decltype(history)& past = {}, MemoryNeeds kept = {})
      : needs(kept), recall(now), history(past) {
    const auto events = history.events();
    if (!events.empty()) recall = Recall(events.front()->before);
    for (const auto* event : events) summarize(event->before, event->move);
  }

  // Before the move is played.
  template <class State>
  void note(const State& state, const typename State::Move& move, bool revoke = false) {
    summarize(state, move);
    if (!needs.history) return;
    history = history.then({state, move, revoke});
    if constexpr (requires { note_play(facts[0], move); })
      for (auto& fact : facts)
        if (fact.seat == state.turn()) note_play(fact, move);
  }

  template <class State>
  View view(const State& state, int seat) const {
    View view(state, seat);
    view.history = history;
    for (const auto& fact : facts)
      if (fact.seat != seat) view.facts.push_back(fact);
    return view;
  }

 private:
  void summarize(const auto& table, const auto& move) {
    if (needs.recall) recall.note(table, move);
    if (needs.tracks) tracks.note(table.turn(), table.players(), table.played);
  }
};

template <class E>
using MemoryOf = Memory<typename E::View, typename E::Recall>;

}  // namespace shangyou
