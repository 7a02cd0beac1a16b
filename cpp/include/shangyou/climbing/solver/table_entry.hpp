#pragma once

#include <utility>

#include "shangyou/climbing/solver/closed_gaps.hpp"
#include "shangyou/climbing/solver/hand_key.hpp"
#include "shangyou/climbing/solver/node.hpp"
#include "shangyou/search/dominance_table.hpp"

// The transposition table, whose answers hold for whole classes of positions.
//
// Claim. Take two leads whose hands have the same HandKeys. If the solo wins the first, it wins the
// second too, provided that there each of its groups beats all that it beat before, and no group of
// the team beats anything more. Each side can copy its old line, pattern for pattern: the solo has
// every answer that it had, and the team has no new one.
//
// It assumes that passing is free, so that an extra answer never hurts its holder, and that no card
// is wild. Otherwise a HandKey is the hand itself; see also closed_gaps.hpp. In a game of teams,
// what is said of the solo goes for each of its partners.
//
// Example. The solo leads with 4 9 K against 6 Q. It wins by the 9: if the Q takes that, the K
// takes the Q and the 4 goes out. The key is "three singles against two", and the relative ranks
// are:
//
//   the solo's card    above 6, Q    at least level with 6, Q
//   4                  0 0           0 0
//   9                  1 0           1 0
//   K                  1 1           1 1
//
// 3 8 2 against 5 J has the same bits, and 6 K A against 6 Q has those and more, so both are wins.
// 4 9 Q against 6 Q lacks one, and must be searched. It is a loss, and therefore so is 4 5 J
// against 6 Q, which has fewer bits still.

namespace shangyou::climbing {

// Each bit of the relative ranks favours the solo, so a yes holds for every superset, and a no for
// every subset.
struct Inclusion {
  static bool implies(bool answer, const Word* known, std::span<const Word> ranks) {
    for (const Word word : ranks)
      if (const Word proved = *known++; answer ? proved & ~word : word & ~proved) return false;
    return true;
  }
};

using TranspositionTable = DominanceTable<Inclusion>;

// A lead in the terms of the transposition table. Only the seats with cards count. The key is a
// word for each hand's HandKey, after this one:
//
//   bits   0-3     4-7            8-11   12-51                        52-63
//          seats   outs_to_lose   turn   each seat's deferred cards   raises, as in stake.hpp
//
// The relative ranks start with the widening's bits. Then each group has a row for each later seat,
// with two bits for each group there: whether the earlier group is above it, and whether it is at
// least level. The first says that the earlier group beats the later, and is inverted if it is the
// team's. The second says that the later does *not* beat the earlier, and is inverted if the later
// is a partner's of the solo.
template <int N>
class TableEntry {
 public:
  void describe(const Node<N>& node, HandKeys& hand_keys, const TranspositionTable& table,
                Word stake_bits = 0) {
    if (hand_keys.closable()) [[unlikely]]
      return describe_closed(node, hand_keys, stake_bits);
    describe_hands(node, hand_keys, stake_bits);
    table.prefetch(hash_);
    describe_ranks(node, hand_keys);
  }

  std::optional<bool> find(TranspositionTable& table) const { return table.find(position()); }

  void store(TranspositionTable& table, Widening widening, bool answer) {
    bits_[0] ^= widening.bits() ^ widening.bits(answer);
    table.store(position(), answer);
  }

 private:
  // Packs rows into words, keeping the unfinished word in a register.
  struct Rows {
    Word* next;
    Word word;
    int used;

    // A row for each of an earlier seat's groups, whose ranks are nibbles, against a later hand.
    void append(Word ranks, int groups, bool by_team, bool over_solo, const HandKey& later) {
      const int half = later.groups;
      if (!half) return;  // an exact key, or a Puke hand of 3s and jokers alone
      const Word inverted = (bit(half) - 1) * (by_team | Word{over_solo} << half);
      for (; groups--; ranks >>= 4) {
        if (used + 2 * half > 64) {
          *next++ = std::exchange(word, 0);
          used = 0;
        }
        const Word above = later.below[ranks & 15], level_or_above = later.below[(ranks & 15) + 1];
        word |= ((above | level_or_above << half) ^ inverted) << used;
        used += 2 * half;
      }
    }
  };

  static unsigned live_seats(const Node<N>& node) { return N == 2 ? 3 : node.turns.live; }

  SHANGYOU_NOINLINE void describe_closed(Node<N> node, HandKeys& hand_keys, Word stake_bits) {
    close_gaps(node.hands, hand_keys.closable());
    describe_hands(node, hand_keys, stake_bits);
    bits_[0] = node.widening.bits();
    words_ = 1;
  }

  void describe_hands(const Node<N>& node, HandKeys& hand_keys, Word stake_bits) {
    Word header = stake_bits << 52 | node.outs_to_lose << 4;
    int seats = 0;
    for (unsigned live = live_seats(node); live; live &= live - 1, ++seats) {
      const int seat = countr_zero(live);
      key_[1 + seats] = hand_keys[node.hands[seat]].key;
      header |= Word(seat == node.turns.turn ? seats : 0) << 8;
      header |= Word{node.deferred[seat]} << (12 + 4 * seats);
    }
    key_[0] = header | seats;
    hash_ = 0;
    for (const Word word : key()) hash_ = hash_step(hash_, word);
  }

  void describe_ranks(const Node<N>& node, HandKeys& hand_keys) {
    Rows rows{bits_.data(), node.widening.bits(), Widening::kBits};
    std::array<Word, N> ranks;
    std::array<int, N> groups;
    int seats = 0;
    for (unsigned live = live_seats(node); live; live &= live - 1, ++seats) {
      const HandKey& hand = hand_keys[node.hands[countr_zero(live)]];
      ranks[seats] = hand.ranks;
      groups[seats] = hand.groups;
      for (int earlier = 0; earlier < seats; ++earlier)
        rows.append(ranks[earlier], groups[earlier], !node.is_solo(earlier),
                    N > 3 && node.is_solo(seats), hand);
    }
    *rows.next = rows.word;
    words_ = rows.next + 1 - bits_.data();
  }

  std::span<const Word> key() const { return {key_.data(), 1 + (N == 2 ? 2 : key_[0] & 15)}; }
  TablePosition position() const { return {hash_, key(), {bits_.data(), words_}}; }

  // A row has at most 30 bits, so a word holds at least two.
  static constexpr int kMostWords = (N * (N - 1) / 2 * kRanks + N) / 2 + 2;

  Word hash_;
  std::array<Word, 1 + N> key_;
  std::array<Word, kMostWords> bits_;
  std::size_t words_;
};

}  // namespace shangyou::climbing
