#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Cards as people write them. Each engine packs these into its own bitboards.

namespace shangyou {

inline constexpr std::string_view kRankLetters = "23456789TJQKABR";
inline constexpr std::string_view kSuitLetters = "SHDC";
inline constexpr std::size_t kLongestCardText = 4096;  // bytes

struct Card {
  char rank = 0;  // one of kRankLetters
  char suit = 0;  // one of kSuitLetters, or 0 if none was written

  bool is_joker() const { return rank == 'B' || rank == 'R'; }
};

enum class Suits { kOptional, kNeeded };

// Reads UTF-8 text in which every card but the jokers has a suit, or none has.
// Throws NotationError for anything unreadable or ambiguous.
std::vector<Card> parse_cards(std::string_view text, Suits suits = Suits::kOptional);

bool means_pass(std::string_view text);

// The rest of a text whose first word, in any case, is this lower-case one.
std::optional<std::string_view> after_word(std::string_view text, std::string_view word);

// Lower case and half width, without separators: the form in which names are compared.
// Text longer than kLongestCardText is left as it is, and so equals no name.
std::string fold_name(std::string_view text);

// A user's text for a message: quoted, shortened, and with control characters escaped.
std::string quote(std::string_view text);

}  // namespace shangyou
