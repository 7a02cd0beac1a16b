#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "shangyou/core/card_tokens.hpp"
#include "shangyou/core/cards.hpp"

// The cards that one text could mean. `Notation` chooses among them.

namespace shangyou::card_text {

// Where a text puts the letters of its suits: KH, HK, or nowhere.
enum class Letters { kAfter, kBefore, kNone };

struct Fault {
  int at = 0;
  Reason why;
  std::size_t reached = 0;  // tokens
};

inline bool is_bare(Card card) { return !card.suit && !card.is_joker(); }
inline bool has_suit(Card card) { return card.suit; }

struct Reading {
  Letters letters;
  std::vector<Card> cards{};
  int lettered = 0;       // cards whose suit is a letter
  int letter_jokers = 0;  // D, HJ and SJ
  int joined_at = 0;      // of such a joker that stands where a suit would, as in 22D
  std::optional<Fault> fault{};

  bool has_bare_rank() const { return std::ranges::any_of(cards, is_bare); }
};

struct Readings {
  // Throws NotationError for an unknown spelling.
  Readings(std::string_view text, Suits suits, int decks, const Respell& respell);

  CardTokens tokens;
  std::optional<Reading> lettered;  // with letters as suits
  std::optional<Reading> plain;     // with none: any such letter is part of a joker
  std::optional<Fault> fault;       // of the failed reading that got furthest

 private:
  void add(Reading reading);
};

}  // namespace shangyou::card_text
