#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shangyou/core/cards.hpp"
#include "shangyou/shengji/rules.hpp"
#include "shangyou/shengji/shapes.hpp"

// Cards, levels and suits as text.

namespace shangyou::shengji {

// With no text noted. Two decks read as three do.
inline Notation blank_notation() { return Notation(Suits::kNeeded, 2, kMostPlayers); }

// Both throw NotationError, or PositionError for more copies of a card than three decks hold.
Cards parse_hand(const Order& order, std::string_view text,
                 const Notation& notation = blank_notation());
// Of two readings, this takes the one that `hand` holds. With no hand, it takes neither.
Cards parse_play(const Order& order, std::string_view text, Cards hand,
                 const Notation& notation = blank_notation());

// All throw NotationError.
int parse_level(std::string_view text);
int parse_trump(std::string_view text);                     // a printed suit, or kNoTrump
int parse_suit(const Order& order, std::string_view text);  // a suit in play, or kTrumps

// One for each card: suit by suit, weakest first, trumps last.
std::string face_text(const Order& order, Faces face);
std::vector<std::string> card_names(const Order& order, Cards cards);
std::string to_text(const Order& order, Cards cards);

std::string_view suit_name(const Order& order, int suit);  // "hearts" or "trumps"
char suit_letter(const Order& order, int suit);            // of a plain suit in play
// "single", "pair", "triple", "tractor" or "triple_tractor".
std::string_view form_name(Form form);
// What the cards would be as a lead.
std::string_view pattern_name(const Order& order, Cards cards);

}  // namespace shangyou::shengji
