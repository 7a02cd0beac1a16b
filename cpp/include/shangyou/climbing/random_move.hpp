#pragma once

#include <cstdint>
#include <memory>

#include "shangyou/climbing/moves.hpp"
#include "shangyou/core/random.hpp"

// Drawing a plain move uniformly without listing the moves. Random play defeats the branch
// predictor, so the common cases here choose by arithmetic.

namespace shangyou::climbing {

inline Move nth_kicked_play(const Rules& rules, Hand hand, const PlayType& type, int index) {
  if (kicker_count(type.pattern, type.length) > 1)
    return nth_with_kickers(rules, hand, type, index);
  const int width = kKickerWidth[type.pattern];
  const Ranks kickers = at_least(hand, width);
  const unsigned each = popcount(kickers) - 1;
  const Ranks low = nth_rank(type.lows, index / each);
  Move move = body_at(type, low);
  move.cards += nth_rank(kickers - low, index % each) * width;
  return move;
}

SHANGYOU_INLINE Move nth_play_of(const Rules& rules, Hand hand, const PlayType& type, int index) {
  return kKickerWidth[type.pattern] ? nth_kicked_play(rules, hand, type, index)
                                    : body_at(type, nth_rank(type.lows, index));
}

// Notes each type of a hand's plays with the number of plays before it, to find a drawn one.
class CountedTypes {
 public:
  CountedTypes() {}

  int plays() const { return plays_; }

  SHANGYOU_INLINE void add(const PlayType& type, int plays) {
    std::construct_at(&slots_[listed_].type, type);
    before_[listed_++] = plays_;
    plays_ += plays;
  }

  // Calls use(type, index within it).
  template <class Use>
  SHANGYOU_INLINE Move find(int index, Use use) const {
    int chosen = 0;
    for (int next = 1; next < listed_; ++next) chosen += before_[next] <= index;
    return use(slots_[chosen].type, index - before_[chosen]);
  }

 private:
  static constexpr int kMostTypes = 4 * 4 * 13;  // Puke's choices of jokers and of width

  union Slot {  // left unset, since clearing them all would cost more than the draw
    Slot() {}
    PlayType type;
  } slots_[kMostTypes];
  int before_[kMostTypes];
  int listed_ = 0, plays_ = 0;
};

SHANGYOU_INLINE Move random_move_of_any_type(const Rules& rules, Hand hand, const Move& top,
                                             Random& random) {
  CountedTypes types;
  each_play_type(rules, hand, top, [&](const PlayType& type) {
    types.add(type, count_plays_of(rules, hand, type));
    return true;
  });
  if (!types.plays()) return {};
  const auto index = static_cast<int>(random.below(types.plays() + !top.is_pass()));
  if (index == types.plays()) return {};
  return types.find(
      index, [&](const PlayType& type, int nth) { return nth_play_of(rules, hand, type, nth); });
}

constexpr Move plain_play(Pattern pattern, Ranks low) {
  return {low * (pattern + 1), pattern, 1, static_cast<std::uint8_t>(lowest_rank(low))};
}

// Most leads have a body of one rank. Those five types are counted whether empty or not.
SHANGYOU_INLINE Move random_pattern_lead(const Rules& rules, Hand hand, Random& random) {
  const auto type_of = [hand](Pattern pattern) {
    return PlayType{pattern, 1, at_least(hand, kBodyWidth[pattern]), 0};
  };
  const auto own = [&](Pattern pattern) {
    return count_plays_of(rules, hand, type_of(pattern)) & -int{rules.allows(pattern)};
  };
  const int singles = popcount(type_of(kSingle).lows), to_pairs = singles + own(kPair),
            to_trios = to_pairs + own(kTrio), to_trio_singles = to_trios + own(kTrioSingle),
            to_trio_pairs = to_trio_singles + own(kTrioPair);
  int plays = to_trio_pairs;
  each_long_lead(rules, hand, [&](const PlayType& longer) {
    plays += count_plays_of(rules, hand, longer);
    return true;
  });
  int index = static_cast<int>(random.below(plays));
  if (index < to_trios) [[likely]] {
    const int before[] = {0, singles, to_pairs};
    const auto pattern = static_cast<Pattern>((index >= singles) + (index >= to_pairs));
    return plain_play(pattern, nth_rank(at_least(hand, pattern + 1), index - before[pattern]));
  }
  if (index < to_trio_singles)
    return nth_kicked_play(rules, hand, type_of(kTrioSingle), index - to_trios);
  if (index < to_trio_pairs)
    return nth_kicked_play(rules, hand, type_of(kTrioPair), index - to_trio_singles);
  index -= to_trio_pairs;
  PlayType found{};
  each_long_lead(rules, hand, [&](const PlayType& longer) {
    const int passed = count_plays_of(rules, hand, longer);
    if (index >= passed) {
      index -= passed;
      return true;
    }
    found = longer;
    return false;
  });
  return nth_play_of(rules, hand, found, index);
}

// The ranks of the bombs, with the small joker for the rocket. Only a count of four sets bit 2.
constexpr Ranks bombs_in(const Rules& rules, Hand hand) {
  return (hand >> 2 & kAllRanks * rules.allows(kBomb)) |
         (hand >> 4 & hand & only(kSmallJoker) * rules.allows(kRocket));
}

// Those that need no wild card, and one for each rank at most.
constexpr int count_bombs(const Rules& rules, Hand hand) {
  if (rules.decks == 1) return popcount(bombs_in(rules, hand));
  return popcount(at_least(hand, 4)) * rules.allows(kBomb) + rules.has_rocket(hand);
}

// A forced move draws nothing.
inline int draw_index(int moves, Random& random) {
  return moves > 1 ? static_cast<int>(random.below(moves)) : 0;
}

// The answers to a plain play, in order: higher ones, bombs, the rocket and the pass.
struct PlainAnswers {
  Ranks higher, bombs;
  int plain, plays;

  SHANGYOU_INLINE PlainAnswers(const Rules& rules, Hand hand, Ranks higher_ranks)
      : higher(higher_ranks),
        bombs(bombs_in(rules, hand)),
        plain(popcount(higher)),
        plays(plain + popcount(bombs)) {}

  bool any() const { return higher | bombs; }

  // There must be one.
  SHANGYOU_INLINE int draw(Random& random, bool must_answer = false) const {
    return must_answer ? draw_index(plays, random) : static_cast<int>(random.below(plays + 1));
  }

  SHANGYOU_INLINE Move at(Pattern pattern, int index) const {
    if (index == plays) return {};
    if (index < plain) [[likely]]
      return plain_play(pattern, nth_rank(higher, index));
    const Ranks low = nth_rank(bombs, index - plain);
    return low & kJokers ? body_at({kRocket, 2, low, 0}, low) : body_at({kBomb, 1, low, 0}, low);
  }
};

// Uniform over the plays and, unless on lead, the pass. A forced pass draws nothing.
inline Move random_move(const Rules& rules, Hand hand, const Move& top, Random& random) {
  if (top.is_plain() && !rules.last_only) {
    const PlainAnswers answers(rules, hand, higher_plain(hand, top));
    return answers.any() ? answers.at(top.pattern, answers.draw(random)) : Move{};
  }
  return top.is_pass() && !rules.plays_sets() && !rules.last_only
             ? random_pattern_lead(rules, hand, random)
             : random_move_of_any_type(rules, hand, top, random);
}

}  // namespace shangyou::climbing
