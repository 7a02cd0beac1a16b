#pragma once

#include "shangyou/climbing/opening_encoding.hpp"
#include "shangyou/guandan/bots/opening.hpp"
#include "shangyou/guandan/engine.hpp"

namespace shangyou::guandan {

// The tribute for a learner; see shangyou::OpeningEncoding. A move is its card's action.
struct OpeningEncoding {
  static constexpr int kMoreActions = 0;

  static View table_in(const OpeningView& view) {
    View table;
    table.rules = view.rules();
    table.level = static_cast<std::uint8_t>(view.level);
    table.turns.live = seat_bit(kPlayers) - 1;
    table.turns.turn = static_cast<std::uint8_t>(table.seat = view.seat);
    table.hand = view.hand;
    for (int seat = 0; seat < kPlayers; ++seat)
      table.sizes[seat] = static_cast<std::uint8_t>(view.cards_held(seat));
    return table;
  }

  template <class Field>
  static void each_field(const OpeningView& view, Field field) {
    phase_field(field, view.tribute ? view.tribute->phase() : Phase::kPlaying);
    climbing::tribute_fields<Cards>(view.tribute ? &*view.tribute : nullptr, view.seat, kPlayers,
                                    field, [&](const char* name, Cards cards) {
                                      field(name, kFaces,
                                            [=](std::int8_t* row) { write_faces(cards, row); });
                                    });
  }

  static std::vector<int> actions(const OpeningView& view, const Move&) {
    std::vector<int> actions;
    for (Faces left = view.tribute->choices(view.hand); left; left &= left - 1)
      actions.push_back(index_of(lowest_bit(left)));
    return actions;
  }

  static std::optional<Move> take(const OpeningView&, const Move&, int action) {
    return single(Cards::of(face_at(action)));
  }

  // No network makes these moves, so only the expert's own has a score.
  static std::vector<ScoredAction> scores(const OpeningView& view, const Move&,
                                          const net::Networks*) {
    return {{index_of(cheapest_card(*view.tribute, view.hand).cards.faces()), 0}};
  }
};

}  // namespace shangyou::guandan
