#include "shangyou/climbing/wild_plays.hpp"

#include <algorithm>
#include <tuple>

namespace shangyou::climbing {
namespace {

constexpr Ranks kNoJokers = kAllRanks - kJokers;

constexpr bool is_one_rank(Hand cards) { return popcount(ranks_in(cards)) == 1; }

// Can wild cards make these natural ones up to a kicker of this width?
constexpr bool begins_a_kicker(Hand naturals, int width) {
  if (!naturals) return true;
  const int cards = size(naturals);
  return is_one_rank(naturals) && (cards_of(naturals, kJokers) ? cards == width : cards <= width);
}

// The ranks of the trios that these cards can be read as, with one kicker of this width.
Ranks trios_fitting(const Rules& rules, Hand naturals, Hand wilds, int width) {
  const bool may_share = rules.kickers == KickerRule::kFree;
  Ranks fitting = naturals && begins_a_kicker(naturals, width) ? kNoJokers : 0;
  for (Ranks left = ranks_in(naturals ? naturals : wilds) & kNoJokers; left; left &= left - 1) {
    const Ranks rank = lowest_bit(left);
    const int own = count(naturals, lowest_rank(rank));
    const Ranks wild_kickers = (ranks_in(wilds) & kNoJokers) | at_least(wilds, width);
    const bool fits = naturals ? (own <= 3 || may_share) &&
                                     begins_a_kicker(naturals - rank * std::min(own, 3), width)
                               : may_share || wild_kickers & ~rank;
    if (fits) fitting |= rank;
  }
  return fitting;
}

}  // namespace

// Those of `fewest` to `most` cards that can be played on `top` from a hand of `held`.
template <class Visit>
bool WildPlays::each_shape(const Rules& rules, const Move& top, int fewest, int most, int held,
                           Visit visit) {
  const auto offer = [&](Pattern pattern, int length, int cards, Ranks lows) {
    return cards < fewest || cards > most || (rules.is_last_only(pattern) && cards != held) ||
           visit(Shape{pattern, length, cards, lows});
  };
  const auto offer_pattern = [&](Pattern pattern, int length, Ranks lows) {
    return offer(pattern, length, play_size(pattern, length),
                 lows & (length > 1 ? run_starts(rules.chainable(), length) : kAllRanks));
  };

  if (top.is_pass()) {
    for (const Pattern pattern : {kSingle, kPair, kTrio, kTrioSingle, kTrioPair})
      if (rules.allows(pattern) && !offer_pattern(pattern, 1, kAllRanks)) return false;
    const std::pair<Pattern, int> chains[] = {
        {kStraight, rules.min_straight}, {kPairChain, rules.min_pair_chain}, {kTrioChain, 2}};
    for (const auto& [pattern, shortest] : chains) {
      const int width = kBodyWidth[pattern];
      const int longest = rules.allows(pattern) ? std::min(most / width, rules.chain_top + 1) : 0;
      for (int length = std::max(shortest, fewest / width); length <= longest; ++length)
        if (!offer_pattern(pattern, length, kAllRanks)) return false;
    }
  } else if (top.pattern == kRocket) {
    return true;
  } else if (top.pattern != kBomb && !offer_pattern(top.pattern, top.length, above(top.rank))) {
    return false;
  }

  const int bombed = top.pattern == kBomb ? size(top.cards) : 0;
  for (int cards = std::max(4, bombed); rules.allows(kBomb) && cards <= 4 * rules.decks; ++cards)
    if (!offer(kBomb, 1, cards, cards == bombed ? above(top.rank) : kAllRanks)) return false;
  return !rules.allows(kRocket) || offer(kRocket, 2, size(rules.rocket()), only(kSmallJoker));
}

// Those of the shape's `lows` at which the cards, which are as many as it has, can be read so.
Ranks WildPlays::bodies_fitting(const Rules& rules, Hand cards, const Shape& shape) {
  const auto [pattern, length, total, lows] = shape;
  if (pattern == kRocket) return cards == rules.rocket() ? lows : 0;
  if (is_one_rank(cards)) return length == 1 && !kKickerWidth[pattern] ? lows & ranks_in(cards) : 0;

  const Hand wilds = cards_of(cards, rules.wild_ranks()), naturals = cards - wilds;
  if (const int width = kKickerWidth[pattern])
    return lows & trios_fitting(rules, naturals, wilds, width);
  if (!naturals) return lows & run_starts(ranks_in(wilds) & kNoJokers, length);
  if (cards_of(naturals, kJokers) || at_least_wide(naturals, total / length + 1)) return 0;
  // The body must reach from the lowest natural card to the highest.
  const int lowest_start = std::max(0, highest_rank(naturals) - length + 1);
  return lows & ~above(lowest_rank(naturals)) & ~(only(lowest_start) - 1);
}

std::optional<Move> WildPlays::read(const Rules& rules, const Laid& laid, const Move& top,
                                    bool goes_out) {
  const auto precedence = [](const Move& play) {
    return std::tuple(play.pattern == kRocket, play.pattern == kBomb,
                      play.length * kBodyWidth[play.pattern], play.top_rank());
  };
  const auto keep_first = [&](std::optional<Move>& kept, const Move& play) {
    if (!kept || precedence(play) > precedence(*kept)) kept = play;
  };
  const int cards = size(laid.cards);
  std::optional<Move> unsaid, said;
  each_shape(rules, top, cards, cards, goes_out ? cards : 0, [&](const Shape& shape) {
    for (Ranks lows = bodies_fitting(rules, laid.cards, shape); lows; lows &= lows - 1) {
      const Move play{laid.cards, shape.pattern, static_cast<std::uint8_t>(shape.length),
                      static_cast<std::uint8_t>(lowest_rank(lows))};
      keep_first(unsaid, play);
      if (laid.agrees_with(play)) keep_first(said, play);
    }
    return true;
  });
  if (said) said->named = said != unsaid;
  return said;
}

// The ways to make one chain. There may be millions, so they are counted and not listed.
class WildPlays::ChainFillings {
 public:
  ChainFillings(const WildPlays& plays, const Shape& reading)
      : plays_(plays), reading_(reading), width_(kBodyWidth[reading.pattern]) {
    const int most = plays.wild_count_;
    for (int used = 0; used <= most; ++used) {
      const auto choices = plays.wild_choices(used);
      ways_[reading.length][used] =
          used < reading.cards
              ? choices.size()
              : std::ranges::count_if(choices, [&](Hand wilds) { return fits_alone(wilds); });
    }
    for (int place = reading.length; place--;)
      for (int used = 0; used <= most; ++used) {
        ways_[place][used] = 0;
        for (int gaps = fewest_gaps(place); gaps <= width_ && used + gaps <= most; ++gaps)
          ways_[place][used] += ways_[place + 1][used + gaps];
      }
  }

  std::uint64_t count() const { return ways_[0][0]; }

  Hand nth(std::uint64_t index) const {
    Hand naturals = 0;
    int used = 0;
    for (int place = 0; place < reading_.length; ++place) {
      int gaps = fewest_gaps(place);
      for (; index >= ways_[place + 1][used + gaps]; ++gaps) index -= ways_[place + 1][used + gaps];
      naturals += (reading_.lows << 4 * place) * (width_ - gaps);
      used += gaps;
    }
    if (naturals) return naturals + plays_.wild_choices(used)[index];
    return *std::ranges::find_if(plays_.wild_choices(used),
                                 [&](Hand wilds) { return fits_alone(wilds) && !index--; });
  }

 private:
  int fewest_gaps(int place) const {
    return std::max(0,
                    width_ - climbing::count(plays_.naturals_, lowest_rank(reading_.lows) + place));
  }
  bool fits_alone(Hand wilds) const {
    return size(wilds) == reading_.cards && bodies_fitting(plays_.at_.rules, wilds, reading_);
  }

  const WildPlays& plays_;
  Shape reading_;
  int width_;
  // By a place in the chain and the wild cards used before it: the ways to finish the play.
  std::array<std::array<std::uint64_t, kMostWild + 1>, kRanks> ways_;
};

WildPlays::WildPlays(const Situation& at)
    : at_(at), wilds_(cards_of(at.hand, at.rules.wild_ranks())), wild_count_(size(wilds_)) {
  naturals_ = at.hand - wilds_;
  // Each choice is a smaller one with a card added that is no lower than any in it.
  choices_[0] = 0;
  first_choice_[0] = 0;
  std::uint16_t end = first_choice_[1] = 1;
  for (int cards = 1; cards <= wild_count_; ++cards) {
    for (const Hand fewer : wild_choices(cards - 1)) {
      const Ranks lower = fewer ? only(highest_rank(fewer)) - 1 : 0;
      for (Ranks left = ranks_in(wilds_ - fewer) & ~lower; left; left &= left - 1)
        choices_[end++] = fewer + lowest_bit(left);
    }
    first_choice_[cards + 1] = end;
  }
}

std::span<const Hand> WildPlays::wild_choices(int cards) const {
  if (cards < 0 || cards > wild_count_) return {};
  return {choices_.data() + first_choice_[cards], choices_.data() + first_choice_[cards + 1]};
}

template <class Visit>
bool WildPlays::each_reading(int most_cards, Visit visit) const {
  const int held = size(at_.hand);
  return each_shape(at_.rules, at_.top, 1, std::min(held, most_cards), held, [&](Shape shape) {
    const Pattern pattern = shape.pattern;
    const int width = pattern == kBomb ? shape.cards : kBodyWidth[pattern];
    // Each rank of the body needs so many natural cards, even with every wild card.
    if (const int least = width - wild_count_; least > 0 && pattern != kRocket)
      shape.lows &= run_starts(at_least(naturals_, least), shape.length);
    for (Ranks lows = shape.lows; lows; lows &= lows - 1) {
      shape.lows = lowest_bit(lows);
      const Hand body = run(shape.lows, shape.length) * width;
      if (size(without(body, naturals_)) <= wild_count_ && !visit(shape)) return false;
    }
    return true;
  });
}

// Visits the cards of each play.
template <class Visit>
bool WildPlays::each_filling(const Shape& reading, bool thrifty, Visit visit) const {
  const Rules& rules = at_.rules;
  if (reading.pattern == kRocket) return !rules.has_rocket(at_.hand) || visit(rules.rocket());
  if (reading.length > 1) {
    const ChainFillings fillings(*this, reading);
    for (std::uint64_t index = 0; index < fillings.count() && !(thrifty && index); ++index)
      if (!visit(fillings.nth(index))) return false;
    return true;
  }

  const auto fill_up = [&](Hand naturals) {
    for (const Hand wilds : wild_choices(reading.cards - size(naturals))) {
      if (!bodies_fitting(rules, naturals + wilds, reading)) continue;
      if (!visit(naturals + wilds)) return false;
      if (thrifty) break;
    }
    return true;
  };
  const Ranks rank = reading.lows;
  const int kicker = kKickerWidth[reading.pattern], body = reading.cards - kicker;
  const int held = climbing::count(naturals_, lowest_rank(rank));
  const int fewest = thrifty ? std::min(held, body) : std::max(0, body - wild_count_);
  for (int own = std::min(held, reading.cards); own >= fewest; --own) {
    for (Ranks left = kicker && own <= body ? ranks_in(naturals_) & ~rank : 0; left;
         left &= left - 1)
      for (int copies = std::min(kicker, climbing::count(naturals_, lowest_rank(left))); copies;
           --copies) {
        if (!fill_up(rank * own + lowest_bit(left) * copies)) return false;
        if (thrifty) break;
      }
    if (!fill_up(rank * own)) return false;
  }
  return true;
}

std::uint64_t WildPlays::count_fillings(const Shape& reading) const {
  if (reading.length > 1 && reading.pattern != kRocket)
    return ChainFillings(*this, reading).count();
  std::uint64_t plays = 0;
  each_filling(reading, false, [&](Hand) { return ++plays; });
  return plays;
}

Move WildPlays::play_of(const Shape& reading, Hand cards) const {
  Move play{cards, reading.pattern, static_cast<std::uint8_t>(reading.length),
            static_cast<std::uint8_t>(lowest_rank(reading.lows))};
  if (cards_of(cards, ranks_in(wilds_)))
    play.named = read(at_.rules, cards, at_.top, cards == at_.hand) != play;
  return play;
}

bool WildPlays::each(MoveVisitor visit) const {
  return each_reading(size(at_.hand), [&](const Shape& reading) {
    return each_filling(reading, at_.thrifty,
                        [&](Hand cards) { return visit(play_of(reading, cards)); });
  });
}

bool WildPlays::each_up_to(int most_cards, std::uint64_t most_plays, MoveVisitor visit) const {
  std::uint64_t plays = 0;
  return each_reading(most_cards,
                      [&](const Shape& reading) {
                        return (plays += count_fillings(reading)) <= most_plays;
                      }) &&
         each_reading(most_cards, [&](const Shape& reading) {
           return each_filling(reading, false,
                               [&](Hand cards) { return visit(play_of(reading, cards)); });
         });
}

std::uint64_t WildPlays::count() const {
  std::uint64_t plays = 0;
  each_reading(size(at_.hand), [&](const Shape& reading) {
    plays += count_fillings(reading);
    return true;
  });
  return plays;
}

Move WildPlays::nth(std::uint64_t index) const {
  Move found;
  each_reading(size(at_.hand), [&](const Shape& reading) {
    if (const std::uint64_t plays = count_fillings(reading); index >= plays) {
      index -= plays;
      return true;
    }
    if (reading.length > 1 && reading.pattern != kRocket)
      found = play_of(reading, ChainFillings(*this, reading).nth(index));
    else
      each_filling(reading, false, [&](Hand cards) {
        if (!index) found = play_of(reading, cards);
        return index--;
      });
    return false;
  });
  return found;
}

}  // namespace shangyou::climbing
