#include "shangyou/climbing/position.hpp"
#include "shangyou/core/cards.hpp"
#include "shangyou/core/errors.hpp"

namespace shangyou::climbing {
namespace {

constexpr std::string_view kRisingRanks = "3456789TJQKA2BR";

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

}  // namespace

int rank_of(Card card) { return static_cast<int>(kRisingRanks.find(card.rank)); }

Hand parse_hand(std::string_view text) { return parse_hand(Notation(), text); }

Notation notation_of(const Rules& rules) {
  return Notation(Suits::kOptional, rules.decks, rules.players);
}

Hand parse_hand(const Notation& notation, std::string_view text) {
  return packed(notation.read(text), text);
}

Hand parse_play(const Notation& notation, std::string_view text, const Rules& rules, Hand hand,
                const Move& top) {
  const auto fits = [&](const std::vector<Card>& reading) {
    const Hand cards = packed(reading, text);
    if (rules.plays_sets() && !top.is_pass() && size(cards) != top.length) return false;
    return contains(hand, cards) && as_one_play(rules, cards);
  };
  return packed(notation.read_move(text, std::cref(fits)), text);
}

std::string to_text(Hand cards) {
  std::string text;
  for (int rank = 0; rank < kRanks; ++rank) text.append(count(cards, rank), kRisingRanks[rank]);
  return text;
}

std::string to_text(const Move& move) { return move.is_pass() ? "pass" : to_text(move.cards); }

}  // namespace shangyou::climbing
