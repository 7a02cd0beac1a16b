#include "shangyou/climbing/position.hpp"
#include "shangyou/core/cards.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

constexpr std::string_view kRisingRanks = "3456789TJQKA2BR";

// Rules with every pattern on, and the shortest chains.
Rules lenient(std::uint8_t chain_top) {
  return {
      .patterns = bit(kSet) - 1, .chain_top = chain_top, .min_straight = 2, .min_pair_chain = 2};
}

// Why cards that the mover holds are no lead.
std::string why_no_play(const Rules& rules, Hand hand, Hand cards) {
  if (rules.plays_sets()) {
    if (popcount(ranks_in(cards) & ~kJokers) > 1)
      return "is not a set: cards of one rank with any jokers, or jokers alone";
    return rules.spare_threes
               ? concat("would leave ", to_text(hand - cards), " with no 3 to end on")
               : "has 3s, so it must empty the hand (spare_threes is off)";
  }
  const auto play = as_one_play(lenient(rules.chain_top), cards);
  if (!play) return "is no pattern";
  if (!rules.allows(play->pattern))
    return concat("is a ", kPatternNames[play->pattern],
                  ", a pattern that these rules do not allow");
  return concat("is no pattern: a ", kPatternNames[play->pattern], " needs at least ",
                +(play->pattern == kStraight ? rules.min_straight : rules.min_pair_chain),
                " ranks");
}

std::string why_no_answer(const Move& play, const Move& top) {
  if (play.pattern == kSet && play.rank == 0) return "3s can be led but never played as an answer";
  if (top.doubles_stake() && !play.doubles_stake())
    return top.pattern == kBomb ? "only a higher bomb or the rocket beats a bomb"
                                : "nothing beats the rocket";
  if (play.pattern != top.pattern && !play.doubles_stake())
    return concat("a ", kPatternNames[play.pattern], " cannot answer a ",
                  kPatternNames[top.pattern]);
  if (play.pattern == top.pattern && play.length != top.length)
    return concat("an answer needs the same number of cards, ", size(top.cards));
  return "it is not higher";
}

// `cards` as a lead from `hand`.
std::optional<Move> as_lead(const Rules& rules, Hand hand, Hand cards) {
  if (!rules.plays_sets() || !count(cards, 0)) return as_one_play(rules, cards);
  std::optional<Move> found;  // whether 3s may go depends on the rest of the hand
  each_play(rules, hand, {}, [&](const Move& move) {
    if (move.cards == cards) found = move;
    return !found;
  });
  return found;
}

}  // namespace

Hand parse_hand(std::string_view text) {
  Hand hand = 0;
  for (const Card card : parse_cards(text)) {
    const int rank = static_cast<int>(kRisingRanks.find(card.rank));
    if (count(hand, rank) == 15)
      throw PositionError(concat(quote(text), " has more ", card.rank, "s than any game's decks"));
    hand += only(rank);
  }
  return hand;
}

std::string to_text(Hand cards) {
  std::string text;
  for (int rank = 0; rank < kRanks; ++rank) text.append(count(cards, rank), kRisingRanks[rank]);
  return text;
}

std::string to_text(const Move& move) { return move.is_pass() ? "pass" : to_text(move.cards); }

Move move_of_pattern(Hand cards, std::string_view pattern) {
  if (!cards && pattern == kPatternNames[kPass]) return {};
  for (const Rules& rules :
       {lenient(kAce), lenient(kTwo), Rules{.variant = Variant::kPuke, .decks = 3}})
    if (contains(rules.deck(), cards))
      if (const auto move = as_one_play(rules, cards);
          move && kPatternNames[move->pattern] == pattern)
        return *move;
  throw IllegalMoveError(concat(to_text(cards), " is no ", quote(pattern)));
}

std::optional<Move> find_move(const PublicState& table, Hand hand, Hand cards) {
  if (table.is_over() || !contains(hand, cards)) return std::nullopt;
  if (table.turns.leading()) return as_lead(table.rules, hand, cards);
  return cards ? as_one_play(table.rules, cards, table.turns.top) : Move{};
}

Move read_move(const PublicState& table, Hand hand, Hand cards) {
  if (const auto move = find_move(table, hand, cards)) return *move;
  if (table.is_over()) throw IllegalMoveError("the game is over");
  if (!cards) throw IllegalMoveError(concat("seat ", table.turn(), " leads and may not pass"));
  const std::string text = to_text(cards);
  if (!contains(hand, cards))
    throw IllegalMoveError(concat("seat ", table.turn(), " does not hold ", text, ": it lacks ",
                                  to_text(without(cards, hand))));
  const auto play = as_one_play(table.rules, cards);
  if (!play || table.turns.leading())
    throw IllegalMoveError(concat(text, ' ', why_no_play(table.rules, hand, cards)));
  throw IllegalMoveError(concat(text, " does not beat ", to_text(table.turns.top), ": ",
                                why_no_answer(*play, table.turns.top)));
}

}  // namespace shangyou::climbing
