#include "shangyou/climbing/two_kickers.hpp"

#include "shangyou/climbing/random_move.hpp"

namespace shangyou::climbing {
namespace {

constexpr int kCardsToATrio = 5;

// Plays that differ in one rank: a play is `shared` with the cards of `step` at one of `ranks`.
// They can be counted by popcount.
struct PlayGroup {
  Move shared;
  Ranks ranks;
  Hand step;       // as at the lowest rank of all
  bool is_a_body;  // and not the last kicker

  Move at(Ranks rank) const {
    Move play = shared;
    play.cards += rank * step;
    if (is_a_body) play.rank = static_cast<std::uint8_t>(lowest_rank(rank));
    return play;
  }
};

// Visits (chosen, lasts) for each way to choose all but the last of so many cards, lowest first.
template <class Visit>
bool each_choice(Hand spare, int cards, Hand chosen, Visit& visit) {
  if (cards == 1) return visit(chosen, ranks_in(spare));
  for (; spare; spare -= cards_of(spare, only(lowest_rank(spare)))) {
    const Ranks rank = only(lowest_rank(spare));
    if (!(cards == 2 ? visit(chosen + rank, ranks_in(spare - rank))
                     : each_choice(spare - rank, cards - 1, chosen + rank, visit)))
      return false;
  }
  return true;
}

}  // namespace

template <class Visit>
SHANGYOU_INLINE bool TwoKickerPlays::each_type(Visit visit) const {
  const auto& [rules, hand, top, single_must_be_highest, thrifty] = at_;
  const Ranks singles = single_must_be_highest ? only(highest_rank(hand)) : kAllRanks;
  if (!top.is_pass()) {
    const auto allowed = [&](PlayType type) {
      if (type.pattern == kSingle) type.lows &= singles;
      return visit(type);
    };
    return each_pattern_answer(rules, hand, top, allowed);
  }
  const Ranks trios = at_least(hand, 3);
  return one_rank_type(rules, kSingle, at_least(hand, 1) & singles, visit) &&
         one_rank_type(rules, kPair, at_least(hand, 2), visit) &&
         one_rank_type(rules, kTrioTwo, trios, visit) &&
         each_chain_type(rules, kStraight, at_least(hand, 1), rules.min_straight, kRanks, visit) &&
         each_chain_type(rules, kPairChain, at_least(hand, 2), rules.min_pair_chain, kRanks,
                         visit) &&
         each_chain_type(rules, kPlaneTwos, trios, 2, kRanks, visit) &&
         each_bomb_type(rules, hand, kAllRanks, visit);
}

template <class Visit>
SHANGYOU_INLINE bool TwoKickerPlays::each_group_of(const PlayType& type, Visit visit) const {
  if (!kKickerWidth[type.pattern]) {
    const Move lowest = body_at(type, kThree);
    return visit(PlayGroup{{0, lowest.pattern, lowest.length}, type.lows, lowest.cards, true});
  }
  for (Ranks lows = type.lows; lows; lows &= lows - 1)
    if (!each_group_with_kickers(body_at(type, lowest_bit(lows)), visit)) return false;
  return true;
}

template <class Visit>
SHANGYOU_NOINLINE bool TwoKickerPlays::each_group_with_kickers(const Move& body,
                                                               Visit& visit) const {
  const Hand hand = at_.hand;
  if (held_ <= kCardsToATrio * body.length) {
    const Move whole{hand, body.pattern, body.length, body.rank};
    return read(at_.rules, hand, at_.top, true) != whole ||
           visit(PlayGroup{whole, kThree, 0, false});
  }
  // Cards that leave some in the hand cannot be short, so only a higher body could claim them.
  const auto has_higher_body = [&](Hand cards) {
    return run_starts(at_least(cards, 3) & above(body.rank) & at_.rules.chainable(), body.length);
  };
  const bool in_doubt = body.length > 1 && has_higher_body(hand);
  const auto with = [&](Hand cards, Ranks lasts) {
    for (Ranks left = in_doubt ? lasts : 0; left; left &= left - 1)
      if (has_higher_body(cards + lowest_bit(left))) lasts -= lowest_bit(left);
    return visit(PlayGroup{{cards, body.pattern, body.length, body.rank}, lasts, 1, false});
  };
  return each_choice(hand - body.cards, 2 * body.length, body.cards, with);
}

SHANGYOU_INLINE int TwoKickerPlays::count_of(const PlayType& type) const {
  if (!kKickerWidth[type.pattern]) return popcount(type.lows);
  int plays = 0;
  if (type.length == 1 && held_ > kCardsToATrio) {  // two ranks, or a pair
    for (Ranks lows = type.lows; lows; lows &= lows - 1) {
      const Hand spare = at_.hand - 3 * lowest_bit(lows);
      const int ranks = popcount(ranks_in(spare));
      plays += ranks * (ranks - 1) / 2 + popcount(at_least(spare, 2));
    }
    return plays;
  }
  each_group_of(type, [&](const PlayGroup& group) {
    plays += popcount(group.ranks);
    return true;
  });
  return plays;
}

SHANGYOU_INLINE Move TwoKickerPlays::nth_of(const PlayType& type, int index) const {
  if (!kKickerWidth[type.pattern]) return body_at(type, nth_rank(type.lows, index));
  Move found;
  each_group_of(type, [&](const PlayGroup& group) {
    if (index < popcount(group.ranks)) found = group.at(nth_rank(group.ranks, index));
    return (index -= popcount(group.ranks)) >= 0;
  });
  return found;
}

bool TwoKickerPlays::each(MoveVisitor visit) const {
  return each_type([&](const PlayType& type) {
    return each_group_of(type, [&](const PlayGroup& group) {
      for (Ranks left = group.ranks; left; left &= left - 1)
        if (!visit(group.at(lowest_bit(left)))) return false;
      return true;
    });
  });
}

std::uint64_t TwoKickerPlays::count() const {
  std::uint64_t plays = 0;
  each_type([&](const PlayType& type) {
    plays += count_of(type);
    return true;
  });
  return plays;
}

Move TwoKickerPlays::nth(std::uint64_t index) const {
  Move found;
  each_type([&](const PlayType& type) {
    const std::uint64_t plays = count_of(type);
    if (index < plays) found = nth_of(type, static_cast<int>(index));
    return std::exchange(index, index - plays) >= plays;
  });
  return found;
}

Move TwoKickerPlays::random_move(Random& random) const {
  const auto& [rules, hand, top, single_must_be_highest, thrifty] = at_;
  if (top.is_plain() && !single_must_be_highest) {
    const PlainAnswers answers(rules, hand, higher_plain(hand, top));
    return answers.any() ? answers.at(top.pattern, answers.draw(random, rules.must_answer))
                         : Move{};
  }
  if (!top.is_pass() && !can_beat(rules, hand, top)) return {};
  CountedTypes types;
  each_type([&](const PlayType& type) {
    types.add(type, count_of(type));
    return true;
  });
  const int index = draw_index(types.plays() + (!top.is_pass() && !rules.must_answer), random);
  if (index == types.plays()) return {};
  return types.find(index, [&](const PlayType& type, int nth) { return nth_of(type, nth); });
}

bool TwoKickerPlays::can_beat(const Rules& rules, Hand hand, const Move& top) {
  const Ranks bombs = at_least(hand, 4) * rules.allows(kBomb);
  if (top.pattern == kBomb) return bombs & above(top.rank);
  return bombs ||
         (higher_bodies(rules, hand, top) && (!kKickerWidth[top.pattern] || rules.short_answers ||
                                              size(hand) >= kCardsToATrio * top.length));
}

std::optional<Move> TwoKickerPlays::read(const Rules& rules, Hand cards, const Move& top,
                                         bool goes_out) {
  const int total = size(cards);
  const bool may_be_short = goes_out && (top.is_pass() || rules.short_answers);
  const Situation alone{rules, cards, top};
  std::optional<Move> found;
  // Of the types that fit, the longest comes last, and a bomb comes after the trio in it.
  TwoKickerPlays(alone).each_type([&](const PlayType& type) {
    const int kickers = 2 * type.length * kKickerWidth[type.pattern];
    const int missing = type.length * kBodyWidth[type.pattern] + kickers - total;
    if (type.lows && (!missing || (missing > 0 && may_be_short))) {
      found = body_at(type, only(highest_rank(type.lows)));
      found->cards = cards;
    }
    return true;
  });
  return found;
}

}  // namespace shangyou::climbing
