#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "shangyou/core/reason.hpp"

// The spellings of ranks, suits and jokers. card_readings.hpp puts the tokens together into cards.

namespace shangyou::card_text {

// What stands between two tokens, a bit for each.
enum Gap : std::uint8_t { kSpace = 1, kComma = 2, kTab = 4, kDash = 8, kPlus = 16, kQuote = 32 };

struct Token {
  enum Kind : std::uint8_t {
    kRank,
    kJoker,
    kSymbol,  // of a suit, or its Chinese name
    kLetter,  // S, H, D or C, which is a suit or begins a joker
    kCount,   // the copies of the next card, as in 对2
    kEnd,
  };

  Kind kind = kEnd;
  char value = 0;        // a rank's or a suit's letter, or a count
  char written = 0;      // the first byte, which tells 0 from 10 and X from B
  std::uint8_t gap = 0;  // before it
  int at = 0;            // the number of its first character
};

// For what is `written` where it could stand for any of the cards in `meanings`.
Reason ambiguous_card(std::string_view words, std::string_view written,
                      std::vector<std::string_view> meanings);

// Edits the text of a FoldedText, and keeps its length.
using Respell = std::function<void(std::string&)>;

struct CardTokens {
  // Throws NotationError.
  CardTokens(std::string_view text, int decks, const Respell& respell);

  // Refuses a digit that is set off from the cards as a seat or another column would be. `seats` is
  // the number of players if the text is a move, and otherwise 0.
  void refuse_stray_digit(int seats) const;

  bool has_joker(char written) const;
  // Where the first S, H, D or C is, which there must be.
  int first_letter() const;

  [[noreturn]] void fail(int at, const Reason& why) const;

  std::string_view raw;
  std::vector<Token> items;  // the last is kEnd
  bool listed = false;       // in brackets, as a program prints a list of cards
};

// The letter of a suit, from that letter, a symbol or a Chinese name. 0 for any other text.
char suit_named(std::string_view text);

}  // namespace shangyou::card_text
