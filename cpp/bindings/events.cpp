// Events, and what a view's history tells of its deal.

#include "match.hpp"

namespace shangyou::bindings {
namespace {

py::handle event_class() {
  static const py::handle type = named_tuple(
      "shangyou.Event", "A move, or what came of one.",
      {{"kind", "What happened, such as play, trick or score."},
       {"seat", "The seat that it is about, or None."},
       {"move", "The move of a bid, a burial, a play or a throw, or None."},
       {"number", "A stake, a place, or a number of points or cards, as the kind has it."},
       {"phase", "The phase of the move that led to it."},
       {"round", "The number of rounds finished before that move."}});
  return type;
}

MoveWrapper wrapper_in(const auto&) { return {}; }
MoveWrapper wrapper_in(const shengji::View& view) { return {view.order}; }

template <class Phases>
py::tuple latest_events(const typename Phases::State::View& view) {
  const auto history = view.history.events();
  Events<typename Phases::Move> events;
  if (!history.empty())
    Phases::report(history.back()->before, history.back()->move, history.back()->revoke, view,
                   events);
  return Report(events, wrapper_in(view), Phase::kPlaying, 0).events();
}

// The state at the start of the view's history, given one that the view could be of now, and the
// indexes of the revokes since. Throws PositionError if that state is impossible.
template <class State>
py::tuple first_state(const typename State::View& view, State state) {
  const auto history = view.history.events();
  py::list revokes;
  for (std::size_t index = history.size(); index--;) {
    const auto& before = history[index]->before;
    state.hands[before.turn()] += state.played - before.played;
    static_cast<std::remove_cvref_t<decltype(before)>&>(state) = before;
    if (history[index]->revoke) revokes.append(index);
  }
  return py::make_tuple(make_state(state.rules, describe(state)), revokes);
}

template <class Phases>
void add_view_events(py::module_& module) {
  using State = typename Phases::State;
  using View = typename State::View;
  add_property<View>("events", "The events of the last move of the history.",
                     [](const View& view) { return latest_events<Phases>(view); });
  module.def("first_state", &first_state<State>);
}

}  // namespace

py::tuple Report::events(std::optional<int> viewer) const {
  py::list listed;
  for (const auto& [kind, seat, number, move, disclosure] : events_) {
    if (viewer && disclosure == Disclosure::kSilent) continue;
    const bool is_hidden = viewer && viewer != seat && disclosure == Disclosure::kFaceDown;
    listed.append(event_class()(py::make_tuple(kEventNames[static_cast<int>(kind)], seat,
                                               is_hidden ? py::none() : *move, number,
                                               kPhaseNames[static_cast<int>(phase_)], round_)));
  }
  return py::tuple(listed);
}

void bind_events(py::module_& module) {
  module.attr("Event") = event_class();
  add_view_events<climbing::Phases>(module);
  add_view_events<shengji::Phases>(module);
  add_view_events<guandan::Phases>(module);
}

}  // namespace shangyou::bindings
