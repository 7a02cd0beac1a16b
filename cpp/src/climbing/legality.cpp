#include <algorithm>

#include "shangyou/climbing/position.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

// Rules with every pattern on, and the shortest chains.
Rules lenient(std::uint8_t chain_top, KickerRule kickers) {
  return {.patterns = kEveryPattern,
          .chain_top = chain_top,
          .min_straight = 2,
          .min_pair_chain = 2,
          .kickers = kickers};
}

// The rule that keeps `kickers` from going with a body of these ranks, or nothing if they are not
// even of the pattern's kind.
std::optional<Reason> broken_kicker_rule(const Rules& rules, Pattern pattern, Ranks body,
                                         Hand kickers) {
  const bool pairs = kKickerWidth[pattern] == 2;
  if (pairs && kickers & kAllRanks) {  // some count is odd
    if ((kickers & kAllRanks) != kJokers) return std::nullopt;
    return Reason("jokers_are_no_pair", "the two jokers are no pair");
  }
  const Reason too_long("plane_too_long", "the chain can have at most {most} trios",
                        kMostKickers - pairs);
  if (rules.kickers == KickerRule::kFree) return too_long;
  if (const Ranks shared = ranks_in(kickers) & body)
    return Reason("kicker_in_body", "the kicker {rank} has a rank that is in the body",
                  to_text(lowest_bit(shared)));
  if (has_both_jokers(kickers))
    return Reason("jokers_as_kickers", "the two jokers cannot both be kickers");
  if (rules.kickers == KickerRule::kDistinct && !pairs && at_least(kickers, 2))
    return Reason("kickers_repeat", "the kickers must differ in rank");
  if (at_least(kickers, 4))
    return Reason("bomb_as_kickers", pairs ? "two kicker pairs cannot have the same rank"
                                           : "at most three kickers can be equal");
  if (const Ranks next = at_least(kickers, 3) & (body << 4 | body >> 4) & rules.chainable())
    return Reason("kickers_lengthen", "the kickers {kickers} would lengthen the chain",
                  to_text(lowest_bit(next) * 3));
  return too_long;
}

// Why the cards, which are no play of this pattern, are none although they have its body and size.
std::optional<Reason> why_bad_kickers(const Rules& rules, Pattern pattern, Hand cards) {
  const int width = kBodyWidth[pattern];
  const bool plane = pattern == kPlaneSingles || pattern == kPlanePairs;
  const int length = plane ? size(cards) / (width + kKickerWidth[pattern]) : 1;
  if ((plane && length < 2) || size(cards) != play_size(pattern, length)) return std::nullopt;
  const Ranks held = at_least(cards, width) & (plane ? rules.chainable() : kAllRanks);
  for (Ranks lows = run_starts(held, length); lows; lows &= lows - 1) {
    const Ranks body = run(lowest_bit(lows), length);
    if (const auto rule = broken_kicker_rule(rules, pattern, body, cards - body * width))
      return rule->after("in a {pattern}, ", kPatternNames[pattern]);
  }
  return std::nullopt;
}

// Nothing unless the cards have just one body.
std::optional<Reason> kickers_wanted(const Rules& rules, Hand cards) {
  const Ranks trios = at_least(cards, 3);
  const int length = popcount(trios);
  if (length == 1 && at_least(cards, 4))
    return Reason("kicker_count", "four of a rank take two kickers or two kicker pairs")
        .with("owed", 2);
  if (length == 1)
    return Reason("kicker_count", "a trio takes one kicker or one kicker pair").with("owed", 1);
  if (!length || !run_starts(trios & rules.chainable(), length)) return std::nullopt;
  return Reason("kicker_count", "{} trios in a row take {owed} kickers or {} kicker pairs", length,
                length, length);
}

// For cards that are no pattern. They are most likely meant as the pattern of `top`.
std::optional<Reason> kicker_fault(const Rules& rules, Hand cards, const Move& top) {
  for (const Pattern pattern :
       {top.pattern, kTrioSingle, kTrioPair, kPlaneSingles, kPlanePairs, kFourSingles, kFourPairs})
    if (kKickerWidth[pattern])
      if (const auto fault = why_bad_kickers(rules, pattern, cards)) return fault;
  return kickers_wanted(rules, cards);
}

// Why a set of 3s is no lead from the hand.
Reason why_threes_stay(const Rules& rules, Hand hand, Hand cards) {
  if (rules.spare_threes)
    return Reason("must_keep_a_three", "would leave {left} with no 3 to end on",
                  to_text(hand - cards));
  return Reason("threes_go_last", "has 3s, so it must empty the hand (spare_threes is off)");
}

Reason why_no_answer(const Rules& rules, Move play, const Move& top) {
  if (rules.plays == Plays::kTwoKickers && play.pattern == top.pattern &&
      play.length == top.length && play.rank > top.rank)
    return Reason("short_answer", "with too few kickers it can only be led (short_answers is off)");
  if (rules.last_only && as_one_play(rules, play.cards, top))
    return Reason("last_only", "these rules allow a {pattern} only as a hand's last play",
                  kPatternNames[top.pattern]);
  if (const auto alike = play.named ? std::nullopt : as_pattern(rules, play.cards, top.pattern))
    play = *alike;
  if (play.pattern == kSet && play.rank == 0)
    return Reason("threes_cannot_answer", "3s can be led but never played as an answer");
  if (top.doubles_stake() && !play.doubles_stake())
    return top.pattern == kBomb
               ? Reason("needs_bomb", "only a higher bomb or the rocket beats a bomb")
               : Reason("rocket_is_highest", "nothing beats the rocket");
  if (play.pattern != top.pattern && !play.doubles_stake()) {
    const auto fault = rules.plays == Plays::kPlain && kKickerWidth[top.pattern] &&
                               size(play.cards) == size(top.cards)
                           ? why_bad_kickers(rules, top.pattern, play.cards)
                           : std::nullopt;
    return Reason("wrong_pattern", "a {pattern} cannot answer a {expected}{}",
                  kPatternNames[play.pattern], kPatternNames[top.pattern],
                  fault ? "; " + fault->message : "");
  }
  if (play.pattern == top.pattern && play.length != top.length)
    return Reason("wrong_length", "an answer needs the same number of cards, {owed}",
                  size(top.cards));
  return Reason("not_higher", "it is not higher");
}

// `cards` as a lead from `hand`.
std::optional<Move> as_lead(const Rules& rules, Hand hand, Hand cards) {
  if (!rules.ends_on_three() || !count(cards, 0))
    return as_one_play(rules, cards, {}, cards == hand);
  std::optional<Move> found;  // whether 3s may go depends on the rest of the hand
  each_play(rules, hand, {}, [&](const Move& move) {
    if (move.cards == cards) found = move;
    return !found;
  });
  return found;
}

// Where the plays are not plain: the cards as they would be read with every pattern on.
std::optional<Move> as_any_pattern(const Rules& rules, Hand cards) {
  Rules lenient = rules.without_last_only();
  if (rules.plays == Plays::kWild) lenient.patterns = kEveryPattern & ~kSeveralKickers;
  lenient.min_straight = lenient.min_pair_chain = 2;
  return as_one_play(lenient, cards);
}

// A move outside any game does not say which of its cards were wild, so this tries each choice.
std::optional<Move> with_some_wild(Rules rules, const Laid& laid, int first_rank = 0) {
  if (const auto move = special_reading(rules, laid, {}, true)) return move;
  for (int rank = first_rank; popcount(rules.wild) < kMostWildRanks && rank < kRanks; ++rank) {
    Rules wilder = rules;
    wilder.wild |= bit(rank);
    if (const auto move =
            count(laid.cards, rank) ? with_some_wild(wilder, laid, rank + 1) : std::nullopt)
      return move;
  }
  return std::nullopt;
}

// The play of this pattern and lowest rank that the cards make under some rules that are not plain.
std::optional<Move> special_move_of(Hand cards, Pattern pattern, std::int64_t rank) {
  if (rank < 0 || rank >= kRanks) return std::nullopt;
  Rules rules = lenient(kTwo, KickerRule::kFree);
  rules.decks = 2;
  rules.plays = Plays::kWild;
  if (pattern == kTrioTwo || pattern == kPlaneTwos) {
    // Such a body goes as high as its trios do, or the cards would be read by a higher one.
    const Ranks trios = at_least(cards, 3) >> 4 * rank;
    const int length = std::min(lowest_rank(~trios & kAllRanks), pattern == kTrioTwo ? 1 : kRanks);
    if (!length || size(cards) > 5 * length) return std::nullopt;
    return Move{cards, pattern, static_cast<std::uint8_t>(length), static_cast<std::uint8_t>(rank)};
  }
  if (pattern > kRocket) return std::nullopt;
  const bool is_chain = pattern >= kStraight && pattern <= kTrioChain;
  const int length = pattern == kRocket ? 2 : is_chain ? size(cards) / kBodyWidth[pattern] : 1;
  Laid laid = cards;
  laid.pattern = pattern;
  laid.top_rank = static_cast<int>(rank) + length - 1;
  return with_some_wild(rules, laid);
}

// The play that the cards make, whether or not `last_card` allows it.
std::optional<Move> as_play(const Rules& rules, Hand hand, const Laid& laid, const Move& top) {
  const bool goes_out = laid.cards == hand;
  const auto play = rules.plays != Plays::kPlain ? special_reading(rules, laid, top, goes_out)
                    : top.is_pass()              ? as_lead(rules, hand, laid.cards)
                                                 : as_one_play(rules, laid.cards, top, goes_out);
  return play && laid.agrees_with(*play) ? play : std::nullopt;
}

Reason why_not_read_so(const Laid& laid) {
  return Reason("not_that_pattern", "{cards} cannot be played here as a {pattern}{}",
                to_text(laid.cards), kPatternNames[*laid.pattern],
                laid.top_rank ? concat(" of the rank ", to_text(only(*laid.top_rank))) : "");
}

}  // namespace

std::optional<Move> as_pattern(Rules rules, Hand cards, Pattern pattern) {
  rules.patterns &= bit(pattern);
  const auto play = as_one_play(rules, cards);
  return play && play->pattern == pattern ? play : std::nullopt;
}

Pattern find_pattern(std::string_view name) {
  const auto found = std::ranges::find(kPatternNames, name);
  if (found == kPatternNames.end())
    throw Error("unknown_pattern", "there is no pattern {pattern!q}; the patterns are {choices}",
                name, kPatternNames);
  return static_cast<Pattern>(found - kPatternNames.begin());
}

Reason why_too_low(const Move& single) {
  return Reason(
      "must_play_highest",
      "the next seat has one card, so a single must be the highest in the hand, not {cards}",
      to_text(single));
}

Reason why_no_pass(int seat, const Move& top) {
  return Reason("must_answer", "seat {seat} can beat {to_beat}, and so may not pass", seat,
                to_text(top));
}

Reason why_no_play(const Rules& rules, Hand cards, const Move& top) {
  if (rules.plays_sets())
    return Reason("not_a_set", "is not a set: cards of one rank with any jokers, or jokers alone");
  const bool is_plain = rules.plays == Plays::kPlain;
  const auto play = is_plain ? as_one_play(lenient(rules.chain_top, rules.kickers), cards)
                             : as_any_pattern(rules, cards);
  if (play && rules.plays == Plays::kTwoKickers && kKickerWidth[play->pattern])
    return Reason("kicker_count", "needs {owed} kickers, unless it empties the hand",
                  2 * play->length);
  if (!play) {
    const auto fault = is_plain ? kicker_fault(rules, cards, top) : std::nullopt;
    return fault ? fault->after("is no pattern: ") : Reason("no_pattern", "is no pattern");
  }
  const std::string_view name = kPatternNames[play->pattern];
  if (!rules.allows(play->pattern))
    return Reason("pattern_not_allowed", "is a {pattern}, a pattern that these rules do not allow",
                  name);
  if (as_one_play(rules, cards))
    return Reason("last_only", "is a {pattern}, which these rules allow only as a hand's last play",
                  name);
  return Reason("chain_too_short", "is no pattern: a {pattern} needs at least {least} ranks", name,
                play->pattern == kStraight ? rules.min_straight : rules.min_pair_chain);
}

Move move_of_pattern(const Laid& laid, std::string_view pattern, std::optional<std::int64_t> rank) {
  const Hand cards = laid.cards;
  if (!cards && pattern == kPatternNames[kPass]) return {};
  const auto with_name = [&](Move move) {
    move.named = laid.pattern.has_value();
    return move;
  };
  // Where chains end decides whether QQQKKKAAA222 is a plane from the Q or from the K.
  for (const Rules& rules : {lenient(kTwo, KickerRule::kFree), lenient(kAce, KickerRule::kFree),
                             Rules{.decks = 3, .patterns = bit(kSet)}})
    if (contains(rules.deck(), cards) && std::ranges::count(kPatternNames, pattern))
      if (const auto move = as_pattern(rules, cards, find_pattern(pattern));
          move && move->rank == rank.value_or(move->rank))
        return with_name(*move);
  if (rank && contains(2 * kDeck, cards) && std::ranges::count(kPatternNames, pattern))
    if (const auto move = special_move_of(cards, find_pattern(pattern), *rank))
      return with_name(*move);
  throw IllegalMoveError("not_that_pattern", "{cards} is no {pattern!q}", to_text(cards), pattern);
}

std::optional<Move> find_move(const PublicState& table, Hand hand, const Laid& laid) {
  if (table.is_over() || !contains(hand, laid.cards)) return std::nullopt;
  if (!laid.cards)
    return may_pass(table.rules, hand, table.turns.top) ? std::optional(Move{}) : std::nullopt;
  const auto play = as_play(table.rules, hand, laid, table.turns.top);
  const bool too_low = table.turns.single_must_be_highest() && play && play->pattern == kSingle &&
                       play->rank != highest_rank(hand);
  return too_low ? std::nullopt : play;
}

Move read_move(const PublicState& table, Hand hand, const Laid& laid) {
  return read_move(table, hand, laid, table.turn());
}

Move read_move(const PublicState& table, Hand hand, const Laid& laid, int seat) {
  if (const auto move = find_move(table, hand, laid)) return *move;
  const Hand cards = laid.cards;
  if (table.is_over()) throw IllegalMoveError("game_over", "the game is over");
  if (!cards && table.turns.leading())
    throw IllegalMoveError("must_lead", "seat {seat} leads and may not pass", seat);
  if (!cards) throw IllegalMoveError(why_no_pass(seat, table.turns.top));
  const std::string text = to_text(cards);
  if (!contains(hand, cards))
    throw IllegalMoveError("not_held", "seat {seat} does not hold {}: it lacks {cards}", seat, text,
                           to_text(without(cards, hand)));
  if (const auto single = as_play(table.rules, hand, laid, table.turns.top))
    throw IllegalMoveError(why_too_low(*single));
  auto play = as_one_play(table.rules, cards, {}, cards == hand);
  if (play && laid.pattern) {
    play = as_play(table.rules, hand, laid, {});
    if (!play) throw IllegalMoveError(why_not_read_so(laid));
    play->named = true;
  }
  if (!play)
    throw IllegalMoveError(
        why_no_play(table.rules, cards, table.turns.top).after("{cards} ", text));
  if (table.turns.leading())
    throw IllegalMoveError(why_threes_stay(table.rules, hand, cards).after("{cards} ", text));
  throw IllegalMoveError(
      why_no_answer(table.rules, *play, table.turns.top)
          .after("{cards} does not beat {to_beat}: ", text, to_text(table.turns.top)));
}

std::vector<Move> readings_of(const PublicState& table, Hand hand, Hand cards) {
  std::vector<Move> moves;
  for (int pattern = 0; pattern < kPatterns; ++pattern)
    for (int rank = 0; rank < kRanks; ++rank) {
      Laid laid(cards);
      laid.pattern = static_cast<Pattern>(pattern);
      laid.top_rank = rank;
      if (const auto move = find_move(table, hand, laid); move && laid.agrees_with(*move))
        moves.push_back(*move);
    }
  return moves;
}

}  // namespace shangyou::climbing
