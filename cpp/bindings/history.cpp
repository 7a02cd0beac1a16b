// The history of views: reading it, making it from a record, and keeping it in a pickle.

#include "climbing.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

// A move of a history, as `after` takes it. `gone` are the cards that left the hand.
py::object as_given(const climbing::DealHistory::Event& event, climbing::Hand) {
  return py::str(climbing::to_text(event.move));
}

py::object as_given(const shengji::RoundHistory::Event& event, shengji::Cards gone) {
  const auto text = [&](shengji::Cards cards) { return to_text(event.before.order, cards); };
  if (gone != event.move) return py::make_tuple(text(event.move), text(gone));
  return py::str((event.revoke ? "revoke " : "") + text(gone));
}

// Back to the table `before`, from which a seat played these cards.
void take_back(climbing::View& view, const climbing::PublicState& before, climbing::Hand gone) {
  static_cast<climbing::PublicState&>(view) = before;
  view.sizes[before.turn()] += climbing::size(gone);
  if (view.to_move()) view.hand += gone;
}

void take_back(shengji::View& view, const shengji::PublicState& before, shengji::Cards gone) {
  static_cast<shengji::PublicState&>(view) = before;
  if (view.to_move()) view.hand += gone;
}

// The first view of the history, and the moves from which `after` makes this one.
template <class View>
py::tuple unwound(View view) {
  const auto history = std::exchange(view.history, view.history.without_moves());
  view.facts = {};  // they are about the hands as they are now
  const auto events = history.events();
  py::list moves(events.size());
  for (std::size_t index = events.size(); index--;) {
    const auto gone = view.played - events[index]->before.played;
    moves[index] = as_given(*events[index], gone);
    take_back(view, events[index]->before, gone);
  }
  return py::make_tuple(view, moves);
}

// At the end the two may differ, since a view that is played out may not see what the kitty scored.
template <class View>
View with_history_of(View view, const View& replayed) {
  if (view != replayed && !(view.is_over() && replayed.is_over() && view.rules == replayed.rules))
    throw PositionError("wrong_history", "the history does not lead to the view");
  view.history = replayed.history;
  return view;
}

// `state` must be what the move made of the state that `earlier` is a view of.
template <class B>
typename B::View view_following(const typename B::View& earlier, const typename B::State& state,
                                const typename B::Move& move, bool revoke) {
  typename B::View view(state, earlier.seat);
  if constexpr (std::same_as<B, Shengji>)
    view.history = earlier.history.then({earlier, move.in(earlier.order), revoke});
  else
    view.history = earlier.history.then({earlier, move});
  return view;
}

template <class B>
void add_history(py::module_& module) {
  using View = typename B::View;
  add_property<View>("history", "The (seat, move) of each public move that led here, if known.",
                     [](const View& view) {
                       return as_tuple(view.history.events(), [&](const auto* event) {
                         return py::make_tuple(event->before.turn(),
                                               B::wrap_move(view, event->move));
                       });
                     });
  bound_class<View>()
      .def("_unwound", &unwound<View>)
      .def("_with_history_of", &with_history_of<View>);
  module.def("view_following", &view_following<B>);
}

}  // namespace

void bind_history(py::module_& module) {
  add_history<Climbing>(module);
  add_history<Shengji>(module);
}

}  // namespace shangyou::bindings
