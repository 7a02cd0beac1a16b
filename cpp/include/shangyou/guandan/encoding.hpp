#pragma once

#include <optional>
#include <vector>

#include "shangyou/env/array_policy.hpp"
#include "shangyou/env/batch_env.hpp"
#include "shangyou/guandan/engine.hpp"
#include "shangyou/guandan/match.hpp"
#include "shangyou/guandan/opening_encoding.hpp"

namespace shangyou::guandan {

// Guandan for a learner; see GameEncoding. A move's first action is its reading, or the pass. Each
// later one adds a card, and the move is complete as soon as only one play is left. Actions 0 to 53
// are the faces, 54 is the pass, and the readings follow. Ids never change between releases.
class Encoding {
 public:
  using Engine = guandan::Engine;
  using Match = guandan::Match;
  using PartialMove = Move;  // a pass until it has its reading

  static constexpr int kFaces = guandan::kFaces, kFeatures = 3;
  static constexpr int kPassAction = kFaces;
  static constexpr Match::Setup kMatchSetup{};

  explicit Encoding(const Rules& rules, bool openings = false);

  std::optional<OpeningEncoding> opening;

  const Rules& rules() const { return rules_; }
  int action_count() const { return kPassAction + static_cast<int>(readings_.size()); }

  // Seats count on from the viewer's.
  template <class Field>
  void each_field(const View& view, const PartialMove& chosen, Field field) const {
    const auto cards = [&](const char* name, Cards held) {
      field(name, kFaces, [held](std::int8_t* row) { write_faces(held, row); });
    };
    const auto reading = [&](const char* name, const Reading& play) {
      field(name, kFeatures, [features = features_of(play)](int index) { return features[index]; });
    };
    const auto seats = [&](const char* name, auto value) {
      field(name, kPlayers, [&](int ahead) { return value((view.seat + ahead) % kPlayers); });
    };
    cards("hand", view.hand);
    cards("chosen", chosen.cards);
    reading("chosen_reading", chosen);
    cards("unseen", view.unseen());
    cards("played", view.played);
    cards("to_beat", view.turns.top.cards);
    reading("to_beat_reading", view.turns.top);
    field("level", kAce + 1, [&](int level) { return level == view.level; });
    seats("turn", [&](int seat) { return !view.is_over() && seat == view.turn(); });
    seats("by", [&](int seat) { return !view.turns.leading() && seat == view.turns.by; });
    seats("sizes", [&](int seat) { return view.cards_held(seat); });
    seats("places", [&](int seat) { return view.place(seat); });
  }

  // Readings come in the order of the view's moves, and faces in rising order.
  template <class Visit>
  void each_action(const View& view, const PartialMove& chosen, Visit visit) const {
    if (!view.to_move()) return;
    if (!chosen.is_pass()) {
      for (Faces left = completions(view, view.hand, chosen).next; left; left &= left - 1)
        visit(index_of(lowest_bit(left)));
      return;
    }
    view.plays_of(view.hand).each_played_reading([&](const Reading& reading) {
      visit(action_of(reading));
      return true;
    });
    if (!view.turns.leading()) visit(kPassAction);
  }

  template <class Visit>
  void each_action_toward(const View&, const PartialMove& chosen, const Move& move,
                          Visit visit) const {
    if (chosen.is_pass()) return visit(action_of(move));
    if (chosen.code() != move.code() || !move.cards.contains(chosen.cards)) return;
    for (Faces left = (move.cards - chosen.cards).faces(); left; left &= left - 1)
      visit(index_of(lowest_bit(left)));
  }

  std::optional<Move> take(const PublicState& table, Cards hand, PartialMove& chosen,
                           int action) const;
  std::vector<int> actions_of(const View& view, const Move& move) const;

  // The pattern from 1, the number of cards and the top rank. A pass or a card is all zeros.
  static std::array<std::int8_t, kFeatures> features_of(const Reading& play) {
    return {static_cast<std::int8_t>(play.is_pass() ? 0 : play.pattern + 1),
            static_cast<std::int8_t>(play.size), static_cast<std::int8_t>(play.rank)};
  }
  void write_features(int action, std::int8_t* row) const {
    std::ranges::copy(features_of(readings_[std::max(action - kPassAction, 0)]), row);
  }

  static void write_cards(const PublicState&, Cards cards, std::int8_t* row) {
    write_faces(cards, row);
  }

 private:
  // The plays that a partial move can still become.
  struct Completions {
    int count = 0;
    Move last;
    Faces next = 0;  // of which one of them has a card more
  };

  static Completions completions(const PublicState& table, Cards hand, const PartialMove& chosen);
  int action_of(const Reading& reading) const { return kPassAction + indexes_[reading.code()]; }

  Rules rules_;
  std::vector<Reading> readings_;      // the pass, and then as the whole deck would lead them
  std::vector<std::uint8_t> indexes_;  // in those, by a reading's code
};

// Writes each play's faces, and its features, to the next rows of two arrays.
void write_plays(const Plays& plays, std::int8_t* faces, std::int8_t* features);

}  // namespace shangyou::guandan

// These are compiled in the library, which is optimized further than the bindings.
extern template class shangyou::BatchEnv<shangyou::guandan::Encoding>;
extern template struct shangyou::ArrayChooser<shangyou::guandan::Encoding>;
