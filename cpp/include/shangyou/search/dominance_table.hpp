#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "shangyou/core/bits.hpp"
#include "shangyou/core/parallel.hpp"
#include "shangyou/search/budget.hpp"

namespace shangyou {

// A position is a *key*, which is compared in full, and the *relative ranks* of its cards, which
// tell it from the other positions with that key.
struct TablePosition {
  Word hash;                    // of the key
  std::span<const Word> key;    // its first word fixes its length and that of the ranks
  std::span<const Word> ranks;  // at least one word
};

// A transposition table whose answers serve whole classes of positions. `Order::implies(answer,
// known, ranks)` says whether an answer proved for the ranks `known` holds for others with the same
// key. Each engine's solver/table_entry.hpp works through an example.
//
// The table starts empty and grows. It is cut into shards, each with its own lock, and a shard
// that has used up its share of the memory forgets everything.
template <class Order>
class DominanceTable {
 public:
  using Position = TablePosition;

  DominanceTable(std::size_t bytes, bool shared, int largest_bucket = Thresholds{}.largest_bucket)
      : shard_words_(std::min<std::size_t>(bytes / sizeof(Word) / kShards, UINT32_MAX)),
        largest_bucket_(largest_bucket),
        shared_(shared) {}

  // For a position that will soon be looked for. Only the lock of a shared shard is safe to touch.
  void prefetch(Word hash) const {
    const Shard& shard = shards_[shard_index(hash)];
    if (shared_)
      shangyou::prefetch(&shard);
    else
      shangyou::prefetch(shard.slots.data() + shard.home(tag_of(hash)));
  }

  // Shows `seen` the ranks for which the answer was proved.
  template <class Seen = void (*)(const Word*)>
  std::optional<bool> find(const Position& position, Seen seen = [](const Word*) {}) {
    Shard& shard = shard_of(position);
    const auto lock = guard(shard);
    if (shard.slots.empty()) return std::nullopt;
    const Slot slot = shard.slot_of(position);
    if (!slot.tag) return std::nullopt;
    const Bucket bucket{&shard.words[slot.start], position};
    for (const bool answer : {true, false})
      for (int index = bucket.count(answer); index--;)
        if (const Word* known = bucket.entry(answer, index);
            Order::implies(answer, known, position.ranks)) {
          seen(known);
          return answer;
        }
    return std::nullopt;
  }

  SHANGYOU_NOINLINE void store(const Position& position, bool answer) {
    Shard& shard = shard_of(position);
    const auto lock = guard(shard);
    if (add(shard, position, answer)) return;
    std::ranges::fill(shard.slots, Slot{});
    shard.words.clear();
    shard.buckets = 0;
    add(shard, position, answer);
  }

 private:
  static constexpr std::size_t kShards = 16;

  // A header, the key, then room for `capacity` entries: yeses from the front, noes from the
  // back. The header is [capacity:16][yeses:16][noes:16].
  struct Bucket {
    Word* header;
    const Position& position;

    int capacity() const { return static_cast<int>(*header >> 32); }
    int count(bool answer) const { return *header >> 16 * answer & 0xFFFF; }
    void resize(bool answer, int size) const {
      *header += static_cast<Word>(size - count(answer)) << 16 * answer;
    }
    Word* entry(bool answer, int index) const {
      return header + 1 + position.key.size() +
             (answer ? index : capacity() - 1 - index) * position.ranks.size();
    }
    void append(bool answer, const Word* ranks) const {
      std::copy_n(ranks, position.ranks.size(), entry(answer, count(answer)));
      resize(answer, count(answer) + 1);
    }
    // Drops the entries whose answers follow from the new one.
    void drop_implied(bool answer) const {
      const Word* ranks = position.ranks.data();
      int kept = count(answer);
      for (int index = kept; index--;) {
        Word* old = entry(answer, index);
        if (Order::implies(answer, ranks, {old, position.ranks.size()}) && index != --kept)
          std::copy_n(entry(answer, kept), position.ranks.size(), old);
      }
      resize(answer, kept);
    }
  };

  struct Slot {
    std::uint32_t tag = 0;    // bits of the hash; 0 if empty
    std::uint32_t start = 0;  // of the bucket
  };

  static std::uint32_t tag_of(Word hash) { return static_cast<std::uint32_t>(hash >> 28) | 1; }
  static std::size_t shard_index(Word hash) { return hash >> 60; }

  struct alignas(64) Shard {
    std::vector<Slot> slots;  // linear probing, at most half full
    std::vector<Word> words;
    std::size_t buckets = 0;
    SpinLock mutex;

    std::size_t home(std::uint32_t tag) const { return Word{tag} * slots.size() >> 32; }

    template <class Matches>
    Slot& probe(std::uint32_t tag, Matches matches) {
      for (std::size_t index = home(tag);; ++index) {
        Slot& slot = slots[index & (slots.size() - 1)];
        if (!slot.tag || (slot.tag == tag && matches(slot))) return slot;
      }
    }
    Slot& slot_of(const Position& position) {
      return probe(tag_of(position.hash), [&](Slot slot) {
        const Word* stored = &words[slot.start + 1];
        return std::ranges::all_of(position.key, [&](Word word) { return word == *stored++; });
      });
    }
  };

  Shard& shard_of(const Position& position) { return shards_[shard_index(position.hash)]; }

  std::unique_lock<SpinLock> guard(Shard& shard) const {
    return shared_ ? std::unique_lock(shard.mutex) : std::unique_lock<SpinLock>();
  }

  // The slots get a quarter of a shard's memory, and the buckets most of the rest: growing needs
  // room for a second copy of one shard.
  bool make_room_for_slot(Shard& shard) const {
    if (2 * shard.buckets < shard.slots.size()) return true;
    const std::size_t size = std::max<std::size_t>(4 * shard.slots.size(), 16);
    if (size > shard_words_ / 4) return false;
    for (const Slot slot : std::exchange(shard.slots, std::vector<Slot>(size)))
      if (slot.tag) shard.probe(slot.tag, [](Slot) { return false; }) = slot;
    return true;
  }

  bool make_room_for_words(Shard& shard, std::size_t more) const {
    const std::size_t size = shard.words.size() + more, most = shard_words_ / 8 * 5;
    if (size > most) return false;
    if (size > shard.words.capacity()) shard.words.reserve(std::min(4 * size + 128, most));
    shard.words.resize(size);
    return true;
  }

  // False if the shard is full.
  bool add(Shard& shard, const Position& position, bool answer) const {
    if (!make_room_for_slot(shard)) return false;
    Slot& slot = shard.slot_of(position);
    int capacity = 2;
    if (slot.tag) {
      const Bucket bucket{&shard.words[slot.start], position};
      bucket.drop_implied(answer);
      const bool full = bucket.count(true) + bucket.count(false) == bucket.capacity();
      if (!full || bucket.capacity() >= largest_bucket_) {
        if (full)
          for (const bool kind : {true, false}) bucket.resize(kind, bucket.count(kind) / 2);
        bucket.append(answer, position.ranks.data());
        return true;
      }
      capacity = 2 * bucket.capacity();
    }
    const std::size_t start = shard.words.size();
    if (!make_room_for_words(shard, 1 + position.key.size() + capacity * position.ranks.size()))
      return false;
    const Bucket fresh{&shard.words[start], position};
    *fresh.header = static_cast<Word>(capacity) << 32;
    std::ranges::copy(position.key, fresh.header + 1);
    if (slot.tag) {
      const Bucket old{&shard.words[slot.start], position};
      for (const bool kind : {true, false})
        for (int index = 0; index < old.count(kind); ++index)
          fresh.append(kind, old.entry(kind, index));
    } else {
      ++shard.buckets;
    }
    fresh.append(answer, position.ranks.data());
    slot = {tag_of(position.hash), static_cast<std::uint32_t>(start)};
    return true;
  }

  std::array<Shard, kShards> shards_;
  std::size_t shard_words_;
  int largest_bucket_;
  bool shared_;
};

}  // namespace shangyou
