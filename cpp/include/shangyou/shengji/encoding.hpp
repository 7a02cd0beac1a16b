#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "shangyou/env/batch_env.hpp"
#include "shangyou/shengji/engine.hpp"
#include "shangyou/shengji/hidden/view.hpp"

namespace shangyou::shengji {

// The faces of which the mover may add a card to `chosen`, so that the cards are still part of a
// legal move. Any attempt at a throw counts, since whether it stands depends on hidden cards.
Faces next_faces(const View& view, Cards chosen);

// Sheng Ji for a learner; see GameEncoding. An action adds a card, numbered in deck order. A follow
// is complete at the size of the lead, and a lead when the leader takes kLead.
class Encoding {
 public:
  using Engine = shengji::Engine;
  using PartialMove = Cards;

  static constexpr int kLead = kDeckSize;
  static constexpr int kFaces = kDeckSize, kFeatures = 0;

  explicit Encoding(const Rules& rules) : rules_(rules) {}

  const Rules& rules() const { return rules_; }
  int action_count() const { return kLead + 1; }

  // Seats count on from the viewer's.
  template <class Field>
  void each_field(const View& view, PartialMove chosen, Field field) const {
    const int players = rules_.players;
    const Order& order = view.order;
    const auto seat_at = [&](int ahead) { return (view.seat + ahead) % players; };
    const auto cards = [&](const char* name, Cards held) {
      field(name, kDeckSize, [deck = order.to_deck(held)](int face) { return copies(deck, face); });
    };
    const auto seats_cards = [&](const char* name, const Hands& by_seat) {
      Hands decks;
      for (int ahead = 0; ahead < players; ++ahead)
        decks[ahead] = order.to_deck(by_seat[seat_at(ahead)]);
      field(name, players * kDeckSize,
            [&](int index) { return copies(decks[index / kDeckSize], index % kDeckSize); });
    };
    const auto one_seat = [&](const char* name, int seat) {
      field(name, players, [&](int ahead) { return seat_at(ahead) == seat; });
    };
    cards("hand", view.hand);
    cards("chosen", chosen);
    cards("unseen", view.unseen());
    cards("played", view.played);
    cards("kitty", view.kitty);
    cards("trumps", Cards::of(order.trumps()));
    seats_cards("trick", view.plays);
    seats_cards("shown", view.shown);
    field("lacks", players * kSuits,
          [&](int index) { return lacks(view, seat_at(index / kSuits), index % kSuits); });
    field("level", kRanks, [&](int level) { return level == order.level(); });
    field("trump", kSuits, [&](int printed) { return printed == order.trump(); });
    one_seat("dealer", view.dealer);
    one_seat("turn", view.is_over() ? -1 : view.turn());
    one_seat("leader", view.leading() ? -1 : view.trick.leader);
    one_seat("by", view.leading() ? -1 : view.trick.winner);
    field("sizes", players, [&](int ahead) { return view.cards_held(seat_at(ahead)); });
    field("points", 1, [&](int) { return std::clamp<Points>(view.points / 5, -128, 127); });
  }

  // In rising order.
  template <class Visit>
  void each_action(const View& view, PartialMove chosen, Visit visit) const {
    if (!view.to_move()) return;
    for (Word left = view.order.to_deck(next_faces(view, chosen)); left; left &= left - 1)
      visit(countr_zero(left));
    if (view.leading() && is_legal(view, view.hand, chosen)) visit(kLead);
  }

  std::optional<Move> take(const View& view, PartialMove& chosen, int action) const {
    if (action != kLead) {
      chosen += Cards::of(view.order.from_deck(bit(action)));
      if (view.leading() || chosen.size() < view.trick.shape.size) return std::nullopt;
    }
    return std::exchange(chosen, {});
  }

  std::vector<int> actions_of(const View& view, Move move) const {
    check_move(view, view.hand, move);
    const Cards deck = view.order.to_deck(move);
    std::vector<int> actions;
    for (int face = 0; face < kDeckSize; ++face)
      actions.insert(actions.end(), copies(deck, face), face);
    if (view.leading()) actions.push_back(kLead);
    return actions;
  }

  void write_features(int, std::int8_t*) const {}

  static void write_cards(const PublicState& table, Cards cards, std::int8_t* row) {
    const Cards deck = table.order.to_deck(cards);
    for (int face = 0; face < kFaces; ++face)
      row[face] = static_cast<std::int8_t>(copies(deck, face));
  }

 private:
  static int copies(Cards deck, int face) {
    return static_cast<int>((deck.low >> face & 1) + 2 * (deck.high >> face & 1));
  }

  // 3 for a void, 2 for no pair and 1 for no triple, in a printed suit or, at kTrumps, in trumps.
  static int lacks(const View& view, int seat, int printed) {
    const int suit = printed == kTrumps ? kTrumps : view.order.place(printed);
    return view.lacks(seat, suit, 1) + view.lacks(seat, suit, 2) + view.lacks(seat, suit, 3);
  }

  Rules rules_;
};

}  // namespace shangyou::shengji

// Its steps are compiled in the library, which is optimized further than the bindings.
extern template class shangyou::BatchEnv<shangyou::shengji::Encoding>;
