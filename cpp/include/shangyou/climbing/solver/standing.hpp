#pragma once

#include "shangyou/climbing/solver/node.hpp"
#include "shangyou/climbing/solver/shape.hpp"
#include "shangyou/search/dominance_table.hpp"

namespace shangyou::climbing {

// Each bit of a standing favours the solo, so a yes holds for every superset, and a no for every
// subset.
struct Inclusion {
  static bool covers(bool answer, const Word* known, std::span<const Word> standing) {
    for (const Word word : standing)
      if (const Word proved = *known++; answer ? proved & ~word : word & ~proved) return false;
    return true;
  }
};

using Proofs = DominanceTable<Inclusion>;

// A node in the terms of the dominance table. The key is the shapes of the hands and the state of
// the trick. The standing has a bit for each pair of groups in different hands, set if the solo's
// group beats the other or if a team member's does not, and likewise for the play on the table.
//
// Sound under every option: with the shapes fixed, a group that beats more only gives its holder
// more answers, and nobody is ever obliged to answer.
template <int N>
class Standing {
 public:
  void describe(const Node<N>& node, Shapes& shapes) {
    const Turns& turns = node.turns;
    words_ = 0, used_ = Handicap::kBits, bits_[0] = node.handicap.bits();
    std::array<Word, N> ranks;
    std::array<int, N> groups;
    for (int seat = 0; seat < N; ++seat) {
      const Shape& shape = shapes[node.hands[seat]];
      key_[1 + seat] = shape.key, ranks[seat] = shape.ranks, groups[seat] = shape.groups;
      if (!shape.groups) continue;
      const Word all = bit(shape.groups) - 1;
      for (int other = 0; other < seat; ++other)
        for (Word left = ranks[other], index = groups[other]; index--; left >>= 4)
          append((shape.below[left & 15] | Word{shape.below[(left & 15) + 1]} << shape.groups) ^
                     (other ? all : 0),
                 2 * shape.groups);
      if (!turns.leading())
        append(shape.below[turns.top.rank + 1] ^ (seat ? 0 : all), shape.groups);
    }
    ++words_;
    // A set's jokers are compared by kind, and its rank is a joker's only if it has no other card.
    const Word top_jokers = turns.top.pattern == kSet ? turns.top.cards >> 4 * kSmallJoker : 0;
    key_[0] = N | node.outs_to_lose << 4 | turns.turn << 8 | turns.by << 12 |
              turns.top.pattern << 16 | turns.top.length << 20 | Word{turns.locked} << 28 |
              top_jokers << 40;
    hash_ = 0;
    for (const Word word : key_) hash_ = hash_step(hash_, word);
  }

  std::optional<bool> find(Proofs& table) const { return table.find(position()); }

  void store(Proofs& table, Handicap handicap, bool answer) {
    bits_[0] ^= handicap.bits() ^ handicap.bits(answer);
    table.store(position(), answer);
  }

 private:
  TablePosition position() const { return {hash_, key_, {bits_.data(), words_}}; }

  void append(Word row, int width) {
    if (used_ + width > 64) bits_[++words_] = 0, used_ = 0;
    bits_[words_] |= row << used_;
    used_ += width;
  }

  // A row has at most 30 bits, so a word holds at least two.
  static constexpr int kMostWords = (N * (N - 1) / 2 * kRanks + N) / 2 + 2;

  Word hash_;
  std::array<Word, 1 + N> key_;
  std::array<Word, kMostWords> bits_;
  std::size_t words_;
  int used_;
};

}  // namespace shangyou::climbing
