#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "shangyou/core/joker_initials.hpp"
#include "shangyou/core/text.hpp"

// Cards as people write them. Each engine packs these into its own bitboards.

namespace shangyou {

inline constexpr std::string_view kRankLetters = "23456789TJQKABR";
inline constexpr std::string_view kSuitLetters = "SHDC";

// Levels count from 0 for the 2.
inline std::string level_text(int level) { return {kRankLetters[level]}; }

struct Card {
  char rank = 0;  // one of kRankLetters
  char suit = 0;  // one of kSuitLetters, or 0 if none was written

  bool is_joker() const { return rank == 'B' || rank == 'R'; }
};

enum class Suits { kOptional, kNeeded };

namespace card_text {
struct Reading;
struct Readings;
}  // namespace card_text

// Reads the texts of one position. D, HJ and SJ are jokers to some people and hold suits to others,
// and BJ is either joker, so a text such as 3D is read in the light of the rest, all of which
// should be noted first.
//
// Text is UTF-8 in which every card but the jokers has a suit, or none has. Anything unreadable or
// ambiguous throws NotationError.
class Notation {
 public:
  // Could these cards be meant? It decides only between two readings.
  using Fits = std::function<bool(const std::vector<Card>&)>;

  explicit Notation(Suits suits = Suits::kOptional, int decks = 1, int players = 0)
      : suits_(suits), decks_(decks), players_(players) {}

  void note(std::string_view text);

  std::vector<Card> read(std::string_view text) const { return read(text, 0, {}); }
  std::vector<Card> read_move(std::string_view text, const Fits& fits) const {
    return read(text, players_, fits);
  }

 private:
  void note(const card_text::Readings& readings);
  std::vector<Card> read(std::string_view text, int seats, const Fits& fits) const;
  bool confirms_joker(const card_text::Reading& reading, const Fits& fits) const;
  const card_text::Reading& choose(const card_text::Readings& readings, const Fits& fits) const;

  Suits suits_;
  int decks_, players_;
  // What the texts with one reading have shown.
  bool has_suit_ = false, has_letter_first_ = false, has_bare_rank_ = false;
  // Jokers whose spelling tells how the other is spelt.
  bool has_x_ = false, has_lj_ = false, has_r_ = false;
  JokerInitials initials_;
  std::uint64_t doubtful_ranks_ = 0;  // a bit for each card such as 3D
};

// One text with nothing else to go by.
std::vector<Card> parse_cards(std::string_view text, Suits suits = Suits::kOptional);

bool means_pass(std::string_view text);

}  // namespace shangyou
