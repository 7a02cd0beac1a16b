#pragma once

#include <algorithm>
#include <cstdint>

#include "shangyou/env/encoding.hpp"

// A deal's `Tracks` for a learner. Seats count on from the viewer's, and cards are counts by face.

namespace shangyou {

constexpr int ahead_of(int viewer, int seat, int players) {
  return seat - viewer + (seat < viewer ? players : 0);
}

// A row for each seat, of the cards that cards_of(seat) gives.
template <class C, class CardsOf>
void write_by_seat(const typename C::Engine::View& view, std::int8_t* rows, CardsOf cards_of) {
  for (int seat = 0; seat < view.players(); ++seat)
    C::write_cards(view, cards_of(seat),
                   rows + ahead_of(view.seat, seat, view.players()) * C::kFaces);
}

template <GameEncoding C, class Tracks>
void write_played(const typename C::Engine::View& view, const Tracks& tracks, std::int8_t* rows) {
  write_by_seat<C>(view, rows, [&](int seat) { return tracks.of_seat(seat, view.played); });
}

// A row for each of the last moves, the latest first: its cards, and then a 1 at its seat.
template <GameEncoding C, class Tracks>
void write_recent(const typename C::Engine::View& view, const Tracks& tracks, int count,
                  std::int8_t* rows) {
  const int width = C::kFaces + view.players();
  std::fill_n(rows, count * width, 0);
  tracks.each_recent(count, view.played, [&](int seat, auto cards) {
    C::write_cards(view, cards, rows);
    rows[C::kFaces + ahead_of(view.seat, seat, view.players())] = 1;
    rows += width;
  });
}

}  // namespace shangyou
