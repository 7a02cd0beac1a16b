#pragma once

#include <array>
#include <span>

#include "shangyou/climbing/special_moves.hpp"

// The plays of a pattern game with wild cards, two decks or both.
//
// A play's *natural* cards are those of the ranks that are not wild. Any wild card can take any
// place but a joker's, its own included. So the plays of one reading are each choice of natural
// cards that fits it, with each choice of as many wild cards as fill it up. A play of wild cards
// alone is the exception: they stand only for ranks that are among them.
//
// Plays are listed by pattern, then by size and rank, and then from the most natural cards down.

namespace shangyou::climbing {

class WildPlays {
 public:
  // It refers to the situation.
  explicit WildPlays(const Situation& at);

  bool each(MoveVisitor visit) const;
  std::uint64_t count() const;
  Move nth(std::uint64_t index) const;  // a pass past the last

  // Visits the plays of at most so many cards. False, with none visited, if there are more than
  // `most_plays`.
  bool each_up_to(int most_cards, std::uint64_t most_plays, MoveVisitor visit) const;

  // Of the readings that agree with what the player says, the strongest bomb. Failing that it is
  // the one with the most cards in its body, then the highest body, then the first pattern.
  static std::optional<Move> read(const Rules& rules, const Laid& laid, const Move& top,
                                  bool goes_out);

 private:
  static constexpr int kMostCopies = 8, kMostWild = kMostWildRanks * kMostCopies;

  // A pattern of one size, and the ranks at which its body may start.
  struct Shape {
    Pattern pattern;
    int length, cards;
    Ranks lows;
  };
  class ChainFillings;

  template <class Visit>
  static bool each_shape(const Rules& rules, const Move& top, int fewest, int most, int held,
                         Visit visit);
  static Ranks bodies_fitting(const Rules& rules, Hand cards, const Shape& shape);

  // Visits shapes with one rank in `lows`.
  template <class Visit>
  bool each_reading(int most_cards, Visit visit) const;
  template <class Visit>
  bool each_filling(const Shape& reading, bool thrifty, Visit visit) const;
  std::uint64_t count_fillings(const Shape& reading) const;
  Move play_of(const Shape& reading, Hand cards) const;

  // The choices of so many wild cards, the lowest first.
  std::span<const Hand> wild_choices(int cards) const;

  const Situation& at_;
  Hand naturals_, wilds_;
  int wild_count_;
  std::array<Hand, (kMostCopies + 1) * (kMostCopies + 1) * (kMostCopies + 1)> choices_;
  std::array<std::uint16_t, kMostWild + 2> first_choice_;  // by their number of cards
};

}  // namespace shangyou::climbing
