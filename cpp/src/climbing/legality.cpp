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
std::string broken_kicker_rule(const Rules& rules, Pattern pattern, Ranks body, Hand kickers) {
  const bool pairs = kKickerWidth[pattern] == 2;
  if (pairs && kickers & kAllRanks)  // some count is odd
    return (kickers & kAllRanks) == kJokers ? "the two jokers are no pair" : "";
  const std::string too_long =
      concat("the chain can have at most ", kMostKickers - pairs, " trios");
  if (rules.kickers == KickerRule::kFree) return too_long;
  if (const Ranks shared = ranks_in(kickers) & body)
    return concat("the kicker ", to_text(lowest_bit(shared)), " has a rank that is in the body");
  if (has_both_jokers(kickers)) return "the two jokers cannot both be kickers";
  if (rules.kickers == KickerRule::kDistinct && !pairs && at_least(kickers, 2))
    return "the kickers must differ in rank";
  if (at_least(kickers, 4))
    return pairs ? "two kicker pairs cannot have the same rank"
                 : "at most three kickers can be equal";
  if (const Ranks next = at_least(kickers, 3) & (body << 4 | body >> 4) & rules.chainable())
    return concat("the kickers ", to_text(lowest_bit(next) * 3), " would lengthen the chain");
  return too_long;
}

// Why the cards, which are no play of this pattern, are none although they have its body and size.
std::string why_bad_kickers(const Rules& rules, Pattern pattern, Hand cards) {
  const int width = kBodyWidth[pattern];
  const bool plane = pattern == kPlaneSingles || pattern == kPlanePairs;
  const int length = plane ? size(cards) / (width + kKickerWidth[pattern]) : 1;
  if ((plane && length < 2) ||
      size(cards) != length * width + kicker_count(pattern, length) * kKickerWidth[pattern])
    return "";
  const Ranks held = at_least(cards, width) & (plane ? rules.chainable() : kAllRanks);
  for (Ranks lows = run_starts(held, length); lows; lows &= lows - 1) {
    const Ranks body = run(lowest_bit(lows), length);
    if (const auto rule = broken_kicker_rule(rules, pattern, body, cards - body * width);
        !rule.empty())
      return concat("in a ", kPatternNames[pattern], ", ", rule);
  }
  return "";
}

// Nothing unless the cards have just one body.
std::string kickers_wanted(const Rules& rules, Hand cards) {
  const Ranks trios = at_least(cards, 3);
  const int length = popcount(trios);
  if (length == 1)
    return at_least(cards, 4) ? "four of a rank take two kickers or two kicker pairs"
                              : "a trio takes one kicker or one kicker pair";
  if (!length || !run_starts(trios & rules.chainable(), length)) return "";
  return concat(length, " trios in a row take ", length, " kickers or ", length, " kicker pairs");
}

// For cards that are no pattern. They are most likely meant as the pattern of `top`.
std::string kicker_fault(const Rules& rules, Hand cards, const Move& top) {
  for (const Pattern pattern :
       {top.pattern, kTrioSingle, kTrioPair, kPlaneSingles, kPlanePairs, kFourSingles, kFourPairs})
    if (kKickerWidth[pattern])
      if (const auto fault = why_bad_kickers(rules, pattern, cards); !fault.empty()) return fault;
  return kickers_wanted(rules, cards);
}

// Why a set of 3s is no lead from the hand.
std::string why_threes_stay(const Rules& rules, Hand hand, Hand cards) {
  return rules.spare_threes ? concat("would leave ", to_text(hand - cards), " with no 3 to end on")
                            : "has 3s, so it must empty the hand (spare_threes is off)";
}

std::string why_no_answer(const Rules& rules, Move play, const Move& top) {
  if (as_one_play(rules, play.cards, top))
    return concat("these rules allow a ", kPatternNames[top.pattern],
                  " only as a hand's last play");
  if (const auto alike = as_pattern(rules, play.cards, top.pattern)) play = *alike;
  if (play.pattern == kSet && play.rank == 0) return "3s can be led but never played as an answer";
  if (top.doubles_stake() && !play.doubles_stake())
    return top.pattern == kBomb ? "only a higher bomb or the rocket beats a bomb"
                                : "nothing beats the rocket";
  if (play.pattern != top.pattern && !play.doubles_stake()) {
    const std::string fault = kKickerWidth[top.pattern] && size(play.cards) == size(top.cards)
                                  ? why_bad_kickers(rules, top.pattern, play.cards)
                                  : "";
    return concat("a ", kPatternNames[play.pattern], " cannot answer a ",
                  kPatternNames[top.pattern], fault.empty() ? "" : "; ", fault);
  }
  if (play.pattern == top.pattern && play.length != top.length)
    return concat("an answer needs the same number of cards, ", size(top.cards));
  return "it is not higher";
}

// `cards` as a lead from `hand`.
std::optional<Move> as_lead(const Rules& rules, Hand hand, Hand cards) {
  if (!rules.plays_sets() || !count(cards, 0)) return as_one_play(rules, cards, {}, cards == hand);
  std::optional<Move> found;  // whether 3s may go depends on the rest of the hand
  each_play(rules, hand, {}, [&](const Move& move) {
    if (move.cards == cards) found = move;
    return !found;
  });
  return found;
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
    throw Error(
        concat("there is no pattern ", quote(name), "; the patterns are ", join(kPatternNames)));
  return static_cast<Pattern>(found - kPatternNames.begin());
}

std::string why_no_play(const Rules& rules, Hand cards, const Move& top) {
  if (rules.plays_sets()) return "is not a set: cards of one rank with any jokers, or jokers alone";
  const auto play = as_one_play(lenient(rules.chain_top, rules.kickers), cards);
  if (!play) {
    const std::string fault = kicker_fault(rules, cards, top);
    return concat("is no pattern", fault.empty() ? "" : ": ", fault);
  }
  if (!rules.allows(play->pattern))
    return concat("is a ", kPatternNames[play->pattern],
                  ", a pattern that these rules do not allow");
  if (as_one_play(rules, cards))
    return concat("is a ", kPatternNames[play->pattern],
                  ", which these rules allow only as a hand's last play");
  return concat("is no pattern: a ", kPatternNames[play->pattern], " needs at least ",
                +(play->pattern == kStraight ? rules.min_straight : rules.min_pair_chain),
                " ranks");
}

Move move_of_pattern(Hand cards, std::string_view pattern) {
  if (!cards && pattern == kPatternNames[kPass]) return {};
  for (const Rules& rules :
       {lenient(kTwo, KickerRule::kFree), Rules{.variant = Variant::kPuke, .decks = 3}})
    if (contains(rules.deck(), cards) && std::ranges::count(kPatternNames, pattern))
      if (const auto move = as_pattern(rules, cards, find_pattern(pattern))) return *move;
  throw IllegalMoveError(concat(to_text(cards), " is no ", quote(pattern)));
}

std::optional<Move> find_move(const PublicState& table, Hand hand, Hand cards) {
  if (table.is_over() || !contains(hand, cards)) return std::nullopt;
  if (table.turns.leading()) return as_lead(table.rules, hand, cards);
  return cards ? as_one_play(table.rules, cards, table.turns.top, cards == hand) : Move{};
}

Move read_move(const PublicState& table, Hand hand, Hand cards) {
  if (const auto move = find_move(table, hand, cards)) return *move;
  if (table.is_over()) throw IllegalMoveError("the game is over");
  if (!cards) throw IllegalMoveError(concat("seat ", table.turn(), " leads and may not pass"));
  const std::string text = to_text(cards);
  if (!contains(hand, cards))
    throw IllegalMoveError(concat("seat ", table.turn(), " does not hold ", text, ": it lacks ",
                                  to_text(without(cards, hand))));
  const auto play = as_one_play(table.rules, cards, {}, cards == hand);
  if (!play)
    throw IllegalMoveError(concat(text, ' ', why_no_play(table.rules, cards, table.turns.top)));
  if (table.turns.leading())
    throw IllegalMoveError(concat(text, ' ', why_threes_stay(table.rules, hand, cards)));
  throw IllegalMoveError(concat(text, " does not beat ", to_text(table.turns.top), ": ",
                                why_no_answer(table.rules, *play, table.turns.top)));
}

}  // namespace shangyou::climbing
