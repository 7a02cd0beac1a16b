#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "shangyou/env/array_policy.hpp"
#include "shangyou/env/batch_env.hpp"
#include "shangyou/shengji/engine.hpp"
#include "shangyou/shengji/hidden/view.hpp"
#include "shangyou/shengji/match.hpp"
#include "shangyou/shengji/opening_encoding.hpp"

namespace shangyou::shengji {

// The faces of which the mover may add a card to `chosen`, so that the cards are still part of a
// legal move. Any attempt at a throw counts, since whether it stands depends on hidden cards.
Faces next_faces(const View& view, Cards chosen);

// By level, trump and the bit of a face, its place in deck order. Most plays have so few faces that
// it is quicker to look each up than to convert the whole word.
inline constexpr auto kDeckPlaces = [] {
  std::array<std::array<std::array<std::uint8_t, 64>, kNoTrump + 1>, kRanks> places{};
  for (int level = 0; level < kRanks; ++level)
    for (int trump = 0; trump <= kNoTrump; ++trump) {
      const Order order(level, trump);
      for (std::uint8_t place = 0; place < kDeckSize; ++place)
        places[level][trump][countr_zero(order.from_deck(bit(place)))] = place;
    }
  return places;
}();

// Sheng Ji for a learner; see GameEncoding. An action adds a card, numbered in deck order. A follow
// is complete at the size of the lead, and a lead when the leader takes kLead.
class Encoding {
 public:
  using Engine = shengji::Engine;
  using Match = shengji::Match;
  using PartialMove = Cards;

  static constexpr int kFaces = kDeckSize, kFeatures = 0;
  static constexpr Match::Setup kMatchSetup{};

  explicit Encoding(const Rules& rules, bool openings = false) : rules_(rules) {
    if (openings) opening = {rules.players};
  }

  std::optional<OpeningEncoding> opening;

  const Rules& rules() const { return rules_; }
  int action_count() const { return kLead + 1; }

  // Seats count on from the viewer's.
  template <class Field>
  void each_field(const View& view, PartialMove chosen, Field field) const {
    const int players = rules_.players;
    const Order& order = view.order;
    const auto seat_at = [&](int ahead) {
      const int seat = view.seat + ahead;
      return seat < players ? seat : seat - players;
    };
    const auto cards = [&](const char* name, Cards held) {
      field(name, kDeckSize, [&](std::int8_t* row) { write_cards(view, held, row); });
    };
    const auto seats_cards = [&](const char* name, const Hands& by_seat) {
      field(name, players * kDeckSize, [&](std::int8_t* rows) {
        write_by_seat<Encoding>(view, rows, [&](int seat) { return by_seat[seat]; });
      });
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
    field("lacks", players * kSuits, [&](std::int8_t* rows) {
      const auto masks = lack_masks(order);
      for (int ahead = 0; ahead < players; ++ahead) {
        const unsigned lacking = view.lacking[seat_at(ahead)];
        for (const unsigned mask : masks)
          *rows++ = static_cast<std::int8_t>(popcount(lacking & mask));
      }
    });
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
    each_card_action(view.order, next_faces(view, chosen), visit);
    if (view.leading() && is_legal(view, view.hand, chosen)) visit(kLead);
  }

  template <class Visit>
  void each_action_toward(const View& view, PartialMove chosen, Move move, Visit visit) const {
    each_action_between(view.order, chosen, move, visit);
  }

  std::optional<Move> take(const PublicState& table, Cards, PartialMove& chosen, int action) const {
    if (action != kLead) {
      chosen += Cards::of(table.order.from_deck(bit(action)));
      if (table.leading() || chosen.size() < table.trick.shape.size) return std::nullopt;
    }
    return std::exchange(chosen, {});
  }

  std::vector<int> actions_of(const View& view, Move move) const {
    check_move(view, view.hand, move);
    const Cards deck = view.order.to_deck(move);
    std::vector<int> actions;
    for (int face = 0; face < kDeckSize; ++face)
      actions.insert(actions.end(), deck.copies(bit(face)), face);
    if (view.leading()) actions.push_back(kLead);
    return actions;
  }

  void write_features(int, std::int8_t*) const {}

  SHANGYOU_INLINE static void write_cards(const PublicState& table, Cards cards, std::int8_t* row) {
    const Faces faces = cards.faces(), first = lowest_bit(faces);
    if (popcount(faces) > 2) return write_copies(table.order.to_deck(cards), row);
    const auto& places = kDeckPlaces[table.order.level()][table.order.trump()];
    std::fill_n(row, kFaces, 0);
    // Always two stores, since a loop's end is hard to predict. A missing face stores a 0, and does
    // so before any face that is there.
    for (const Faces face : {faces - first, first})
      row[places[countr_zero(face | bit(63))]] = static_cast<std::int8_t>(cards.copies(face));
  }

 private:
  // For each printed suit and then for trumps. A void has 3 of its bits, no pair 2 and no triple 1.
  static std::array<unsigned, kSuits> lack_masks(const Order& order) {
    std::array<unsigned, kSuits> masks;
    for (int printed = 0; printed < kSuits; ++printed)
      masks[printed] = View::lack_bits(printed == kTrumps ? kTrumps : order.place(printed), 1);
    return masks;
  }

  Rules rules_;
};

}  // namespace shangyou::shengji

// These are compiled in the library, which is optimized further than the bindings.
extern template class shangyou::BatchEnv<shangyou::shengji::Encoding>;
extern template struct shangyou::ArrayChooser<shangyou::shengji::Encoding>;
