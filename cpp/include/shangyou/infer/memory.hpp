#pragma once

#include <algorithm>
#include <vector>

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
  // Before the seat's move is made. Only the latest `kept` moves are sure to stay, since thousands
  // of whole deals would not fit in the cache.
  void note(int seat, int players, Cards played, int kept) {
    constexpr int kSpare = 4;
    if (moves_.empty()) {
      moves_.reserve(kept + kSpare);
      by_seat_.resize(players);
    } else {
      by_seat_[moves_.back().seat] += played - moves_.back().played_before;
    }
    if (std::ssize(moves_) >= kept + kSpare) moves_.erase(moves_.begin(), moves_.begin() + kSpare);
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
  static constexpr int kMostTracked = 256;

  bool recall = true, history = true;
  int tracks = kMostTracked;  // of so many of the latest moves, or none at all

  MemoryNeeds operator|(MemoryNeeds other) const {
    return {recall || other.recall, history || other.history, std::max(tracks, other.tracks)};
  }
  bool operator==(const MemoryNeeds&) const = default;
};
inline constexpr MemoryNeeds kNoMemory{false, false, 0};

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
    if (needs.tracks) tracks.note(table.turn(), table.players(), table.played, needs.tracks);
  }
};

template <class E>
using MemoryOf = Memory<typename E::View, typename E::Recall>;

}  // namespace shangyou
