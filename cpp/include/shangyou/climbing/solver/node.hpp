#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shangyou/climbing/moves.hpp"
#include "shangyou/climbing/solver/widening.hpp"
#include "shangyou/climbing/turns.hpp"

namespace shangyou::climbing {

// A move, or with `deferring` several that differ only in their discards: see deferral.hpp.
struct Play : Move {
  bool deferring = false;
  std::uint8_t highest = 0;  // of the moves' ranks, if it is deferring; `rank` is the lowest
};

// Appends every legal move, in the listed order. All the searches share this one copy of the move
// generator.
SHANGYOU_NOINLINE SHANGYOU_FLATTEN inline void list_legal_moves(
    const Situation& at, std::vector<Candidate<Play>>& moves) {
  each_play_or_pass(at, [&](const Move& move) {
    // Field by field: copying a move that was just built so would stall on the stores.
    Play& play = append(moves).move;
    play.cards = move.cards;
    play.pattern = move.pattern;
    play.length = move.length;
    play.rank = move.rank;
    play.named = move.named;
    return true;
  });
}

// The ranks whose cards can be deferred. Puke's 3s and jokers have rules of their own.
constexpr Ranks deferrable(const Rules& rules) {
  return rules.plays_sets() ? kSetRanks : kAllRanks;
}

// The cards of a play that it would defer: its kickers, or else all that can be.
constexpr Hand discards_of(const Rules& rules, const Move& move) {
  if (!kKickerWidth[move.pattern]) return cards_of(move.cards, deferrable(rules));
  return move.cards - run(only(move.rank), move.length) * kBodyWidth[move.pattern];
}

// A position as the solver sees it, for up to N seats. Seat 0 is the *solo* and the others are the
// *team*. The question is whether the solo goes out before `outs_to_lose` more of the team do.
// In a game of teams every even seat plays as the solo, and the first seat out decides.
template <int N>
struct Node {
  std::array<Hand, N> hands;
  Turns turns;
  std::uint8_t outs_to_lose;
  Widening widening{};
  std::uint8_t spread = 0;  // how far below its rank the play on the table may really be
  std::array<std::uint8_t, N> deferred{};  // cards that a seat has played, but may play again
  // The bits of a seat's number that put it in the team: 1 in a game of teams, and otherwise all.
  std::uint8_t team_bits = 15;

  Hand mover() const { return hands[turns.turn]; }
  bool is_solo(int seat) const { return !(N > 3 ? seat & team_bits : seat); }
  bool has_partners() const { return is_solo(2); }
  bool solo_moves() const { return is_solo(turns.turn); }
  bool decided() const { return !hands[0] || !outs_to_lose; }
  int cards_left(int seat) const { return size(hands[seat]) - deferred[seat]; }

  // What the mover must beat. Of several plays, a teammate takes the lowest to have been made.
  Move to_beat() const {
    Move top = turns.top;
    if (N > 2 && turns.turn && turns.by) top.rank -= spread;
    return top;
  }

  Situation situation(const Rules& rules) const {
    return {rules, mover(), to_beat(), turns.single_must_be_highest()};
  }

  Word hash() const {
    Word hash = hash_step(turns.turn, turns.top.cards);
    for (const Hand hand : hands) hash = hash_step(hash, hand);
    return hash;
  }

  // Would the mover's side win the question if the mover went out?
  bool going_out_decides() const { return solo_moves() || outs_to_lose == 1; }

  // Visits the seats with cards that play against `seat`.
  template <class Visit>
  SHANGYOU_INLINE void each_opponent(int seat, Visit visit) const {
    if constexpr (N == 2) {
      visit(seat ^ 1);
    } else {
      unsigned left = has_partners() ? turns.live & ~team_of(seat) : seat ? 1 : turns.live & ~1u;
      for (; left; left &= left - 1) visit(countr_zero(left));
    }
  }

  // Makes a move, then every pass that is forced.
  SHANGYOU_INLINE void play(const Rules& rules, const Play& play) {
    if (play.is_pass()) {
      turns.pass(rules);
    } else {
      Move move = play;
      hands[turns.turn] -= move.cards;
      spread = 0;
      if (play.deferring || deferred[turns.turn]) [[unlikely]]
        move.rank += spread = defer(rules, play);
      const bool goes_out = !mover();
      outs_to_lose -= goes_out && !solo_moves();
      if (N > 3 && goes_out && solo_moves()) hands[0] = 0;  // a partner goes out for the solo
      turns.note_hand(rules, mover());
      turns.play(rules, move, goes_out);
    }
    while (!turns.leading() && !can_beat(rules, mover(), to_beat())) turns.pass(rules);
  }

 private:
  // Returns the play's spread.
  std::uint8_t defer(const Rules& rules, const Play& play) {
    Hand& hand = hands[turns.turn];
    std::uint8_t& count = deferred[turns.turn];
    if (play.deferring) {
      hand += discards_of(rules, play);
      count += size(discards_of(rules, play));
    }
    if (size(cards_of(hand, deferrable(rules))) == count) {
      hand -= cards_of(hand, deferrable(rules));
      count = 0;
    }
    return play.deferring ? play.highest - play.rank : 0;
  }
};

}  // namespace shangyou::climbing
