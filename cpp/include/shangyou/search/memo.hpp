#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "shangyou/core/bits.hpp"

namespace shangyou {

// A direct-mapped cache of values by a whole word, which starts small and grows as it fills.
// Key 0 is always present, with the default value.
template <class Value>
class Memo {
 public:
  explicit Memo(std::size_t bytes) : most_(bytes / sizeof(Slot)), slots_(bit(64 - shift_)) {}

  std::size_t capacity() const { return most_; }

  const Value* find(Word key) const {
    const Slot& slot = slots_[index_of(key)];
    return slot.key == key ? &slot.value : key ? nullptr : &default_;
  }

  // The reference is valid until the next `put`.
  const Value& put(Word key, const Value& value) {
    if (++puts_ > slots_.size() / 2 && 4 * slots_.size() <= most_) grow();
    return (slots_[index_of(key)] = {key, value}).value;
  }

  template <class Make>
  SHANGYOU_INLINE const Value& get(Word key, Make make) {
    const Value* known = find(key);
    return known ? *known : fill(key, make);
  }

 private:
  template <class Make>
  SHANGYOU_NOINLINE const Value& fill(Word key, Make make) {
    return put(key, make());
  }

  // Aligned, so that none straddles two cache lines.
  struct alignas(std::bit_ceil(sizeof(Value) + sizeof(Word))) Slot {
    Word key = 0;
    Value value{};
  };

  std::size_t index_of(Word key) const { return hash_step(0, key ^ key >> 31) >> shift_; }

  SHANGYOU_NOINLINE void grow() {
    shift_ -= 2;
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(bit(64 - shift_))))
      if (slot.key) slots_[index_of(slot.key)] = slot;
  }

  std::size_t most_, puts_ = 0;
  int shift_ = 64 - 5;
  std::vector<Slot> slots_;
  Value default_{};
};

// Killer moves: the move that last gave a hand its way in a like situation. Trying it first saves
// listing the others, and steers a proof back to positions that are in the table already.
// The key is only a hash, so the caller must check that the move is legal.
template <class Move>
class Killers {
 public:
  explicit Killers(std::size_t bytes) : memo_(bytes) {}

  const Move* find(Word key) const { return memo_.find(key | 1); }
  void remember(Word key, const Move& move) { memo_.put(key | 1, move); }

 private:
  Memo<Move> memo_;
};

}  // namespace shangyou
