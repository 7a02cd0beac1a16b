#pragma once

namespace shangyou {

// Where play starts: a state, and what is known to have led to it.
template <class State>
struct Outset {
  State state;
  decltype(State::View::history) history{};
};

// What the seats remember of a deal: its history, and the expert's summary of that. A run keeps
// only what its policies read.
template <class View, class Recall>
struct Memory {
  struct Needs {
    bool recall = true, history = true;
  };

  Needs needs;
  Recall recall;
  decltype(View::history) history;
  decltype(View::facts) facts;  // that an opening made public; they are kept with the history

  Memory() = default;

  // `past` is what led to `now`, a state or a view.
  template <class Position>
  explicit Memory(const Position& now, const decltype(history)& past = {}, Needs kept = {})
      : needs(kept), recall(now), history(past) {
    const auto events = history.events();
    if (!events.empty()) recall = Recall(events.front()->before);
    for (const auto* event : events) recall.note(event->before, event->move);
  }

  // Before the move is played.
  template <class State>
  void note(const State& state, const typename State::Move& move, bool revoke = false) {
    if (needs.recall) recall.note(state, move);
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
};

template <class E>
using MemoryOf = Memory<typename E::View, typename E::Recall>;

}  // namespace shangyou
