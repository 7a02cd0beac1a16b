#pragma once

#include "shangyou/guandan/goal.hpp"

// A position as the solver sees it.
//
// Claim: two hands with the same key have the same plays, which leave hands with the same keys.
//
// A key is the natural cards of each rank, the wild cards, and the faces of just those cards that
// could be in a straight flush. Suits matter in two rules only: they make a straight flush, and
// they keep one from being a plain straight. Both are about five cards that could be a flush. A
// hand only shrinks, so a card that can be in none now never will be, and any other such card of
// its rank would do as well.
//
// At level 2, 3S 4S 5S 6S 7S 7D 9C 9H has the key "3 4 5 6 77 99, with 3S 4S 5S 6S 7S". So its two
// single 9s are one move, and its two single 7s are two. Once it has played the 3, all its suits
// are forgotten.

namespace shangyou::guandan {

struct HandKey {
  Word counts = 0;  // with the wild cards in the top nibble
  Cards suited;

  HandKey() = default;
  HandKey(Cards hand, int level, bool may_flush = true) {
    const Plays plays(hand, level);
    counts = plays.counts() | static_cast<Word>(plays.wilds()) << 4 * kRanks;
    if (may_flush) suited = hand & plays.flush_faces();
  }

  Word hash() const { return hash_step(suited.hash(counts), counts >> 31); }
  bool operator==(const HandKey&) const = default;
};

// Can the even seats force a score of `target` or more?
struct Node {
  Race race;
  Hands hands;
  std::array<HandKey, kPlayers> keys;
  int level, target;

  Node(const State& state, int wanted)
      : race(state), hands(state.hands), level(state.level), target(wanted) {
    for (int seat = 0; seat < kPlayers; ++seat) keys[seat] = {hands[seat], level};
  }

  Plays plays() const { return {hands[race.turn()], level, race.turns.top}; }
  HandKey key_after(const Move& move) const {
    return {hands[race.turn()] - move.cards, level, bool(keys[race.turn()].suited)};
  }

  // A pass that is the only move is no node of its own.
  Node after(const Move& move) const {
    Node next = *this;
    if (move.is_pass()) {
      next.race.turns.pass(kRace);
    } else {
      next.keys[race.turn()] = key_after(move);
      next.race.lay(kRace, move, !(next.hands[race.turn()] -= move.cards));
    }
    while (!next.race.turns.leading() && !next.plays().any()) next.race.turns.pass(kRace);
    return next;
  }

  // All but the hands and the target. The seats with cards, and the side that was out first, say
  // what the seats that are out leave possible.
  //
  //   bits  26-29        13-25  9-12   8           4-7   2-3  0-1
  //         suited keys  top    level  first side  live  by   turn
  Word table_word() const {
    const Turns& turns = race.turns;
    Word word = turns.turn | turns.by << 2 | turns.live << 4 | race.order[0] % 2 << 8 | level << 9 |
                turns.top.code() << 13;
    for (int seat = 0; seat < kPlayers; ++seat)
      word |= Word{bool(keys[seat].suited)} << (26 + seat);
    return word;
  }

  Word hash() const {
    Word hash = table_word();
    for (const HandKey& key : keys) hash = hash_step(hash, key.hash());
    return hash;
  }
};

}  // namespace shangyou::guandan
