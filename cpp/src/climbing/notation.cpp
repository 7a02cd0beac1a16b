#include <algorithm>

#include "shangyou/climbing/position.hpp"
#include "shangyou/core/cards.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

Hand packed(const std::vector<Card>& cards, std::string_view text) {
  Hand hand = 0;
  for (const Card card : cards) {
    const int rank = rank_of(card);
    if (count(hand, rank) == 15)
      throw PositionError("too_many_for_any_game", "{!q} has more {card}s than any game's decks",
                          text, card.rank);
    hand += only(rank);
  }
  return hand;
}

// The parts before and after the last of any of these marks.
std::optional<std::pair<std::string_view, std::string_view>> split_at_last(
    std::string_view text, std::initializer_list<std::string_view> marks) {
  for (const std::string_view mark : marks)
    if (const std::size_t at = text.rfind(mark); at != text.npos)
      return {{text.substr(0, at), text.substr(at + mark.size())}};
  return std::nullopt;
}

// A Chinese name need tell apart only the patterns that wild cards can make.
std::optional<Pattern> pattern_named(std::string_view name) {
  constexpr auto kChinese =
      std::to_array<std::pair<std::string_view, Pattern>>({{"单张", kSingle},
                                                           {"对子", kPair},
                                                           {"三张", kTrio},
                                                           {"三带一", kTrioSingle},
                                                           {"三带二", kTrioPair},
                                                           {"顺子", kStraight},
                                                           {"连对", kPairChain},
                                                           {"飞机", kTrioChain},
                                                           {"炸弹", kBomb},
                                                           {"同花顺", kStraightFlush}});
  const std::string folded = fold_name(name);
  for (const auto& [chinese, pattern] : kChinese)
    if (folded == chinese) return pattern;
  const auto found = std::ranges::find(kPatternNames, folded, fold_name);
  if (found == kPatternNames.end()) return std::nullopt;
  return static_cast<Pattern>(found - kPatternNames.begin());
}

}  // namespace

// Cards may stand in brackets too, so only a pattern's name makes a reading.
WithReading split_reading(std::string_view text) {
  const auto opened = split_at_last(text, {"(", "（"});
  const auto closed = opened ? split_at_last(opened->second, {")", "）"}) : std::nullopt;
  if (!closed || !fold_name(closed->second).empty()) return {text};
  const auto [name, rank] =
      split_at_last(closed->first, {":", "："}).value_or(std::pair(closed->first, ""));
  const std::optional<Pattern> pattern = pattern_named(name);
  if (!pattern) return {text};
  const std::vector<Card> top = parse_cards(rank);
  if (top.size() > 1)
    throw NotationError("not_one_card", "a reading has one rank, not {cards}",
                        to_text(packed(top, rank)));
  return {opened->first, pattern, top.empty() ? std::nullopt : std::optional(top.front())};
}

std::string with_reading(std::string_view cards, Pattern pattern, char top) {
  return concat(cards, '(', kPatternNames[pattern], ':', top, ')');
}

std::string_view without_reading(std::string_view text) { return split_reading(text).cards; }

int rank_of(Card card) { return static_cast<int>(kRisingRanks.find(card.rank)); }

Hand parse_hand(std::string_view text) { return parse_hand(Notation(), text); }

Notation notation_of(const Rules& rules) {
  return Notation(Suits::kOptional, rules.decks, rules.players);
}

Hand parse_hand(const Notation& notation, std::string_view text) {
  return packed(notation.read(text), text);
}

Laid parse_play(const Notation& notation, std::string_view whole, const Rules& rules, Hand hand,
                const Move& top) {
  const WithReading parts = split_reading(whole);
  const std::string_view text = parts.cards;
  const auto fits = [&](const std::vector<Card>& reading) {
    const Hand cards = packed(reading, text);
    if (rules.plays_sets() && !top.is_pass() && size(cards) != top.length) return false;
    return contains(hand, cards) && as_one_play(rules, cards);
  };
  Laid laid = packed(notation.read_move(text, std::cref(fits)), text);
  laid.pattern = parts.pattern;
  if (parts.top) laid.top_rank = rank_of(*parts.top);
  return laid;
}

std::string to_text(Hand cards) {
  std::string text;
  for (int rank = 0; rank < kRanks; ++rank) text.append(count(cards, rank), kRisingRanks[rank]);
  return text;
}

std::string to_text(const Move& move) {
  if (move.is_pass()) return "pass";
  if (!move.named) return to_text(move.cards);
  return with_reading(to_text(move.cards), move.pattern, kRisingRanks[move.top_rank()]);
}

}  // namespace shangyou::climbing
