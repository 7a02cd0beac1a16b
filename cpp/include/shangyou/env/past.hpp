#pragma once

#include <cstdint>
#include <vector>

#include "shangyou/env/encoding.hpp"

namespace shangyou {

// A deal's moves for a learner. Seats count on from the viewer's, and cards are counts by face.
// What it writes into must be zeros.
template <GameEncoding C>
class Past {
 public:
  using View = typename C::Engine::View;
  using Cards = decltype(View::hand);

  Past() = default;
  explicit Past(const View& view) {
    const auto events = view.history.events();
    for (std::size_t index = 0; index < events.size(); ++index) {
      const auto& before = events[index]->before;
      const Cards later =
          index + 1 < events.size() ? events[index + 1]->before.played : view.played;
      note(before.turn(), later - before.played);
    }
  }

  void note(int seat, Cards gone) { moves_.push_back({seat, gone}); }

  // A row for each seat.
  void write_played(const View& view, std::int8_t* rows) const {
    for (int seat = 0; seat < view.players(); ++seat) {
      Cards played{};
      for (const Made& move : moves_)
        if (move.seat == seat) played += move.gone;
      C::write_cards(view, played, rows + ahead_of(view, seat) * C::kFaces);
    }
  }

  // A row for each of the last moves, the latest first: its cards, and then a 1 at its seat.
  void write_recent(const View& view, int count, std::int8_t* rows) const {
    for (auto move = moves_.rbegin(); move != moves_.rend() && count--;
         ++move, rows += C::kFaces + view.players()) {
      C::write_cards(view, move->gone, rows);
      rows[C::kFaces + ahead_of(view, move->seat)] = 1;
    }
  }

  static int ahead_of(const View& view, int seat) {
    return (seat + view.players() - view.seat) % view.players();
  }

 private:
  struct Made {
    int seat;
    Cards gone;
  };

  std::vector<Made> moves_;
};

}  // namespace shangyou
