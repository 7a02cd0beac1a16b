#pragma once

#include <string>
#include <vector>

#include "shangyou/core/cards.hpp"

namespace shangyou {

// The cards of one deal, as a host shuffled them or as they fell at a real table.
class Deck {
 public:
  using Pile = std::vector<Card>;

  struct Layout {
    int decks, players;
    int hand_size;  // 0 if the hands differ, so that the seats cannot have piles
    Suits suits;
    int cards = 54 * decks;
    int stacks = players;  // that the cards go round, of which the first are the seats'
  };

  // One pile is all the cards from the top. Otherwise there is a pile for each seat, in the order
  // of arrival, and then any cards left over. Throws PositionError unless they fit the layout.
  Deck(std::vector<Pile> piles, const Layout& layout);

  // From the top, for dealing one card at a time with seat `first` dealt to first.
  Pile in_order(int first) const;
  std::vector<std::string> texts() const;  // of the piles

 private:
  void check_sizes() const;
  void check_copies() const;

  std::vector<Pile> piles_;
  Layout layout_;
};

}  // namespace shangyou
