#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "shangyou/search/dominance_table.hpp"
#include "shangyou/shengji/solver/node.hpp"

// The transposition table, by partition search. A proof *marks* the cards whose rank it relied on:
// those that beat another card of their suit, or that made a throw stand or fail.
//
// Claim. The answer holds however the cards below each suit's lowest mark are ordered, since none
// of them won a trick by its rank, and each side can copy its line. A yes also holds for any
// smaller need, and a no for any larger.
//
// It assumes that no card is wild, that followers choose freely, and at most three decks.
//
// Example. The dealer leads with AH AD AC, and each other seat holds one card of each of those
// suits. The dealer wins every trick, and the proof marks only the aces. So the attackers get
// nothing, and that is known without search when two seats swap the 3H and the 4H.
//
// The key has each hand's suit lengths, pairs, triples and point cards, by their very faces, so
// tractors and points are never in doubt. Its words are:
//
//   the round    bits 0-3 turn, 4-7 words of relative ranks, 8-11 level, 12-15 trump, 16- kitty
//   each hand    bits 0-29 its five suit lengths, 30- its point faces with an odd count
//   the pairs    their faces, then a word for each bit of their holders' seats
//   the triples  their faces, with three decks only
//
// The relative ranks are the faces of each suit from the top, a byte each, with the gaps closed:
//
//   bit   7                         6                      5-0
//         ties with the next face   has a card in the key  the seats that hold it
//
// A stored entry has zeros below the marks. A word before the bytes holds the need in its low half,
// and in its high half five bits a suit for the number of faces kept.

namespace shangyou::shengji {

struct SameTops {
  static bool implies(bool answer, const Word* known, std::span<const Word> ranks) {
    const auto proved = static_cast<std::uint32_t>(known[0]),
               asked = static_cast<std::uint32_t>(ranks[0]);
    if (answer ? asked > proved : asked < proved) return false;
    constexpr Word kOnes = 0x0101'0101'0101'0101, kSeats = kOnes * 0x3F;
    for (std::size_t word = 1; word < ranks.size(); ++word) {
      // A byte was kept if it names a seat, and then adding kSeats carries into its bit 6.
      const Word kept = ((known[word] & kSeats) + kSeats) >> 6 & kOnes;
      if ((ranks[word] & kept * 0xFF) != known[word]) return false;
    }
    return true;
  }
};

using TranspositionTable = DominanceTable<SameTops>;

// A lead in the terms of the table.
template <int N>
class TableEntry {
 public:
  SHANGYOU_INLINE void describe(const Round& round, const Node<N>& node,
                                const TranspositionTable& table) {
    const SuitSizes cards = describe_hands(round, node);
    const Order& order = round.order;
    // Each suit gets as many bytes as it could have faces, so that the key fixes where it starts.
    int start = 0;
    for (int suit = kSuits - 1; suit >= 0; --suit) {
      starts_[suit] = start;
      start += std::min(cards[suit], popcount(order.suit_faces(suit)));
    }
    size_ = 1 + (start + 7) / 8;
    key_size_ = key_.size() - (round.rules.decks < 3);
    key_[0] = node.turn | size_ << 4 | order.level() << 8 | order.trump() << 12 | round.kitty << 16;
    hash_ = 0;
    for (const Word word : key_) hash_ = hash_step(hash_, word);
    table.prefetch(hash_);
    describe_ranks(round, node);
  }

  // The stored answer, if any, with the marks of its proof.
  SHANGYOU_INLINE std::optional<bool> find(TranspositionTable& table, Faces& marks) const {
    return table.find(position(words_), [&](const Word* known) {
      marks = 0;
      for (int suit = 0; suit < kSuits; ++suit)
        if (const int kept = *known >> (32 + 5 * suit) & 31)
          marks |= bit(faces_[starts_[suit] + kept - 1]);
    });
  }

  void store(TranspositionTable& table, const Order& order, Faces marks, bool answer) {
    const Faces relevant = at_or_above(order, marks) & present_;
    Words tops{words_[0]};
    for (int suit = 0; suit < kSuits; ++suit) {
      const Word kept = popcount(relevant & order.suit_faces(suit));
      tops[0] |= kept << (32 + 5 * suit);
      std::copy_n(bytes(words_) + starts_[suit], kept, bytes(tops) + starts_[suit]);
    }
    table.store(position(tops), answer);
  }

 private:
  static constexpr int kOwnerBits = N == 4 ? 2 : 3;
  using Words = std::array<Word, 1 + (kDeckSize + 7) / 8>;

  using SuitSizes = std::array<int, kSuits>;

  // Fills in all of the key but its first word. Returns the cards of each suit.
  SHANGYOU_INLINE SuitSizes describe_hands(const Round& round, const Node<N>& node) {
    Faces paired = 0, tripled = 0;
    std::array<Faces, kOwnerBits> owners{};  // of the pairs: no face is paired in two hands
    SuitSizes cards{};
    present_ = 0;
    for (int seat = 0; seat < N; ++seat) {
      const Cards hand = node.hands[seat];
      present_ |= hand.faces();
      paired |= hand.pairs();
      tripled |= hand.triples();
      for (int place = 0; place < kOwnerBits; ++place)
        owners[place] |= seat >> place & 1 ? hand.pairs() : 0;
      // No two point faces are neighbours, so two suits fold into the gaps of the others.
      const Faces points = hand.low & round.point_faces();
      Word word = (points & (bit(25) - 1)) | points >> 25;
      for (int suit = 0; suit < kSuits; ++suit) {
        const int length = (hand & round.order.suit_faces(suit)).size();
        word = word << 6 | length;
        cards[suit] += length;
      }
      key_[1 + seat] = word;
    }
    key_[1 + N] = paired;
    std::ranges::copy(owners, key_.begin() + 2 + N);
    key_.back() = tripled;
    return cards;
  }

  SHANGYOU_INLINE void describe_ranks(const Round& round, const Node<N>& node) {
    const Order& order = round.order;
    std::array<Faces, N> held;
    for (int seat = 0; seat < N; ++seat) held[seat] = node.hands[seat].faces();
    words_.fill(0);
    words_[0] = node.need;
    const Faces in_key = key_[1 + N] | round.point_faces();
    const Faces equals = present_ & order.equals(), tied = equals & (equals - 1);
    for (int suit = 0; suit < kSuits; ++suit) {
      const Faces faces = present_ & order.suit_faces(suit);
      int at = starts_[suit] + popcount(faces);
      for (Faces left = faces; left; left &= left - 1) {
        const int face = countr_zero(left);
        Word code = (tied >> face & 1) << 7 | (in_key >> face & 1) << 6;
        for (int seat = 0; seat < N; ++seat) code |= (held[seat] >> face & 1) << seat;
        faces_[--at] = face;
        bytes(words_)[at] = code;
      }
    }
  }

  static unsigned char* bytes(Words& words) { return reinterpret_cast<unsigned char*>(&words[1]); }

  TablePosition position(const Words& words) const {
    return {hash_, {key_.data(), key_size_}, {words.data(), size_}};
  }

  Word hash_;
  std::array<Word, 3 + N + kOwnerBits> key_;
  Words words_;
  std::size_t key_size_, size_;
  Faces present_;
  std::array<std::uint8_t, kSuits> starts_;
  std::array<std::uint8_t, kDeckSize> faces_;  // for each byte
};

}  // namespace shangyou::shengji
