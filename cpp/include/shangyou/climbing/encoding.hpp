#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shangyou/climbing/engine.hpp"
#include "shangyou/climbing/hidden/view.hpp"
#include "shangyou/climbing/match.hpp"
#include "shangyou/climbing/opening_encoding.hpp"
#include "shangyou/climbing/rules.hpp"
#include "shangyou/env/array_policy.hpp"
#include "shangyou/env/batch_env.hpp"

namespace shangyou::climbing {

// An id for the pass and for each move that a dealt hand can make. Ids never change between
// releases. Dou Dizhu's are RLCard's, followed by any moves that house rules add. An id stands
// for cards, and `move` reads them as a lead. With wild cards each reading has its own.
class ActionIds {
 public:
  // Throws Error if wild cards make too many.
  explicit ActionIds(const Rules& rules);

  int size() const { return static_cast<int>(moves_.size()); }
  const Move& move(int id) const { return moves_[id]; }

  // Throws Error for a move that only a hand larger than a deal's can make.
  int id(const Move& move) const {
    const int found = ids_[slot_of(move)];
    if (found == kFree) refuse(move);
    return found;
  }

 private:
  static constexpr std::int32_t kFree = -1;

  // Where the id of this move is, or would go.
  std::size_t slot_of(const Move& move) const {
    const Word reading = by_reading_ ? move.pattern << 4 | move.rank : 0;
    std::size_t slot = hash_step(reading, move.cards ^ move.cards >> 31) >> (64 - slot_bits_);
    while (ids_[slot] != kFree &&
           (by_reading_ ? moves_[ids_[slot]] != move : moves_[ids_[slot]].cards != move.cards))
      slot = (slot + 1) & (ids_.size() - 1);
    return slot;
  }

  void add(const Move& move);
  [[noreturn]] void refuse(const Move& move) const;

  bool by_reading_;
  int most_cards_;
  std::vector<Move> moves_;
  int slot_bits_;
  std::vector<std::int32_t> ids_;  // open addressing
};

// The climbing games for a learner; see GameEncoding. A move is one action.
class Encoding {
 public:
  using Engine = climbing::Engine;
  using Match = climbing::Match;
  using PartialMove = NoPartialMove;

  static constexpr int kFaces = kRanks, kFeatures = kRanks + 3;
  static constexpr Match::Setup kMatchSetup{.deals = Phases::kMostDeals};

  explicit Encoding(const Rules& rules, bool openings = false) : rules_(rules), ids_(rules) {
    if (openings) opening = {rules.players, ids_.size()};
  }

  std::optional<OpeningEncoding> opening;

  const Rules& rules() const { return rules_; }
  int action_count() const { return ids_.size() + (opening ? opening->kMoreActions : 0); }

  // Seats count on from the viewer's, but for "seat" itself.
  template <class Field>
  void each_field(const View& view, PartialMove, Field field) const {
    const int players = rules_.players;
    const auto cards = [&](const char* name, Hand hand) {
      field(name, kRanks, [hand](std::int8_t* row) { write_counts(hand, row); });
    };
    const auto seats = [&](const char* name, auto value) {
      field(name, players, [&](int ahead) {
        const int seat = view.seat + ahead;
        return value(seat < players ? seat : seat - players);
      });
    };
    cards("hand", view.hand);
    cards("unseen", view.unseen());
    cards("played", view.played);
    cards("shown", view.shown);
    field("to_beat", kFeatures, [&](std::int8_t* row) { write_features(view.turns.top, row); });
    field("seat", players, [&](int seat) { return seat == view.seat; });
    seats("turn", [&](int seat) { return !view.is_over() && seat == view.turn(); });
    seats("by", [&](int seat) { return !view.turns.leading() && seat == view.turns.by; });
    seats("sizes", [&](int seat) { return view.cards_held(seat); });
    seats("passed", [&](int seat) { return view.turns.locked >> seat & 1; });
    seats("places", [&](int seat) { return view.place(seat); });
    field("bombs", 1, [&](int) { return view.bombs; });
  }

  // In the order of the view's moves.
  template <class Visit>
  void each_action(const View& view, PartialMove, Visit visit) const {
    view.each_move([&](const Move& move) {
      visit(ids_.id(move));
      return true;
    });
  }

  template <class Visit>
  void each_action_toward(const View&, PartialMove, const Move& move, Visit visit) const {
    visit(ids_.id(move));
  }

  std::optional<Move> take(const PublicState& table, Hand hand, PartialMove&, int action) const {
    const Move& lead = ids_.move(action);
    if (rules_.wild) return find_move(table, hand, Laid(lead));
    const bool read_afresh =
        rules_.kickers == KickerRule::kFree || rules_.plays == Plays::kTwoKickers;
    return read_afresh ? find_move(table, hand, lead.cards) : lead;
  }

  // Without wild cards, only the move's cards matter.
  int action_of(const Move& move) const { return ids_.id(move); }
  std::vector<int> actions_of(const View&, const Move& move) const { return {ids_.id(move)}; }

  void write_features(int action, std::int8_t* row) const {
    write_features(action < ids_.size() ? ids_.move(action) : opening->described(action), row);
  }

  static void write_cards(const PublicState&, Hand cards, std::int8_t* row) {
    write_counts(cards, row);
  }

 private:
  // The cards by rank, then the pattern from 1, the length and the rank. A pass is all zeros.
  static void write_features(const Move& move, std::int8_t* row) {
    write_counts(move.cards, row);
    row[kRanks] = static_cast<std::int8_t>(move.is_pass() ? 0 : move.pattern + 1);
    row[kRanks + 1] = static_cast<std::int8_t>(move.length);
    row[kRanks + 2] = static_cast<std::int8_t>(move.rank);
  }

  Rules rules_;
  ActionIds ids_;
};

}  // namespace shangyou::climbing

// These are compiled in the library, which is optimized further than the bindings.
extern template class shangyou::BatchEnv<shangyou::climbing::Encoding>;
extern template struct shangyou::ArrayChooser<shangyou::climbing::Encoding>;
