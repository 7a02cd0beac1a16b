// The history of views: reading it, making it from a record, and keeping it in a pickle.

#include "climbing.hpp"
#include "guandan.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

// A move of a history, as `after` takes it. `gone` are the cards that left the hand.
py::object as_given(const auto& event, auto /* gone */) { return py::str(to_text(event.move)); }

py::object as_given(const shengji::RoundHistory::Event& event, shengji::Cards gone) {
  const auto text = [&](shengji::Cards cards) { return to_text(event.before.order, cards); };
  if (gone != event.move) return py::make_tuple(text(event.move), text(gone));
  return py::str((event.revoke ? "revoke " : "") + text(gone));
}

// Back to the table `before`, from which a seat played these cards.
template <class View, class PublicState>
void take_back(View& view, const PublicState& before, decltype(View::hand) gone) {
  static_cast<PublicState&>(view) = before;
  if constexpr (std::same_as<View, climbing::View>)
    view.sizes[before.turn()] += climbing::size(gone);
  if constexpr (std::same_as<View, guandan::View>) view.sizes[before.turn()] += gone.size();
  if (view.to_move()) view.hand += gone;
}

// The first view of the history, and the moves from which `after` makes this one.
template <class View>
py::tuple unwound(View view) {
  const auto history = std::exchange(view.history, view.history.without_moves());
  view.facts = {};  // they are about the hands as they are now
  py::list moves;
  history.walk_back(view.played, [&](const auto& event, auto gone) {
    moves.append(as_given(event, gone));
    take_back(view, event.before, gone);
  });
  moves.attr("reverse")();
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

template <class B>
void add_history() {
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
}

}  // namespace

void bind_view_history() {
  add_history<Climbing>();
  add_history<Shengji>();
  add_history<Guandan>();
}

}  // namespace shangyou::bindings
