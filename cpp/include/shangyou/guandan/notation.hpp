#pragma once

#include <string>
#include <string_view>

#include "shangyou/core/cards.hpp"
#include "shangyou/core/options.hpp"
#include "shangyou/guandan/move.hpp"
#include "shangyou/guandan/rules.hpp"

// Cards and plays as text.

namespace shangyou::guandan {

// With no text noted.
inline Notation blank_notation() { return Notation(Suits::kNeeded, 2, kPlayers); }

Faces face_of(Card card);

// Both throw NotationError, or PositionError for a third copy of a card.
Cards parse_hand(std::string_view text, const Notation& notation = blank_notation());
// Of two ways to take the cards, this takes the one that `hand` holds.
Laid parse_play(std::string_view text, Cards hand, const Notation& notation = blank_notation());

// One for each card, by rank. With a level its cards come just before the jokers, the wild ones
// last.
Names card_names(Cards cards, std::optional<int> level = {});
std::string to_text(Cards cards, std::optional<int> level = {});
std::string to_text(const Move& move);  // with its reading, if that is `named`

// Takes `cards` out of those that the decks have `left`. Throws PositionError.
void take(Cards& left, Cards cards);

}  // namespace shangyou::guandan
