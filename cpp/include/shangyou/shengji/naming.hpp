#pragma once

#include <optional>
#include <vector>

#include "shangyou/shengji/deal.hpp"

// Naming trump, by draw or by bid. A move is the cards shown, or none to pass.

namespace shangyou::shengji {

// The part of the naming that every seat can see.
struct Auction {
  Rules rules;
  Order order;  // the level, with no trump suit
  int turn = 0;
  std::optional<int> bidder;
  Cards bid;
  Hands shown{};
  bool closing = false;  // every card is dealt, and the last has had its bid

  // The printed suit that these cards name, or kNoTrump.
  int suit_named(Cards cards) const;

  // The faces that the seat to move, holding `hand`, may show this many copies of.
  Faces showable(Cards hand, int copies) const;
  // A pass if there is one, then the bids by their number of cards.
  std::vector<Cards> moves(Cards hand) const;
  // Throws an IllegalMoveError that says which rule is broken.
  void check(Cards hand, Cards cards) const;
  // Makes these cards of the seat to move the bid, unless there are none.
  void show(Cards cards);

  bool operator==(const Auction&) const = default;
};

// Unless bidding is open, it stops only for a seat that may show something.
class Naming : public Auction {
 public:
  Hands hands{};

  Naming() = default;
  // `first` is dealt to first, and `chooser` has the first choice in a draw.
  Naming(const Rules& rules, int level, const Pack& pack, int first, int chooser,
         bool open_bidding = false);
  // Goes on with an auction, for which so many cards of the pack have been dealt.
  Naming(const Auction& auction, const Pack& pack, int first, int dealt);

  bool is_over() const { return passes_ == rules.players; }
  // Has the seat to move anything to show?
  bool may_show() const;
  void play(Cards cards);
  void skip_silent_seats();

  // The round once the naming is over, with the kitty in the dealer's hand.
  State round(int dealer) const;

 private:
  void deal_card();
  void end_turn(bool passed);

  Pack pack_{};
  bool open_bidding_ = false;
  int first_ = 0;
  int dealt_ = 0;
  int passes_ = 0;  // in a row, while closing
};

}  // namespace shangyou::shengji
