#pragma once

#include <array>
#include <vector>

#include "shangyou/net/network.hpp"
#include "shangyou/shengji/hidden/sampler.hpp"

namespace shangyou::shengji {

// What the belief sees of each hidden hand and of the kitty; see ViewEvidence. A kind is a hidden
// face, so the suits are dealt one by one, each from its lowest card, and trumps last.
class Evidence {
 public:
  using View = shengji::View;
  using State = shengji::State;
  using Sampler = shengji::Sampler;
  using Cards = shengji::Cards;

  static const net::Dimensions kDimensions;

  Evidence(const View& view, const Sampler& sampler);

  bool is_telling(int holder) const { return holder < view_.players(); }
  Cards cards_of_kind(int kind, int copies) const { return Cards::of(kinds_[kind].face, copies); }

  void describe_holder(int holder, net::Input& input) const;
  void describe_kind(int holder, int kind, net::ChangedRows& rows) const;
  void describe_dealt(int holder, int kind, Cards dealt, net::ChangedRows& rows) const;

 private:
  struct Kind {
    Faces face, suit;
    bool trump;
    int fives, copies;
    int rank;                  // a plain card's; for a trump, its step
    int higher;                // cards of its suit that are hidden
    int later, later_in_suit;  // hidden cards still to be dealt, its own included
  };

  enum Act { kLead, kFollow, kDiscard, kRuff };
  // How the trick stood for the seat.
  enum Standing { kLosingLast, kLosing, kWinning, kWinningSafely };

  // A lead or a follow.
  struct Choice {
    Cards cards;
    Act act;
    Standing standing;
    bool wins;     // a follow takes the trick so far; a lead is the highest of its suit still out
    int stake;     // from 0 to 2, by the points in the trick before it
    Faces takers;  // the faces that would have taken a trick of single cards
    Faces tops;    // the highest face of each suit that had not been played out
    int age;       // the seat's plays since
  };
  struct Seat {
    std::vector<Choice> choices;  // the latest first
    Cards played, known, bid;
  };

  void list_kinds(Cards hidden);
  void note(const PublicState& table, Cards cards);
  void note_table();
  // The kitty is known by what the dealer does.
  const Seat& seat_of(int holder) const { return seats_[is_kitty(holder) ? view_.dealer : holder]; }
  bool is_kitty(int holder) const { return holder == view_.seat; }
  int role_of(int holder) const;
  int size_of(int holder) const;
  void describe_choice(const Choice& choice, const Kind& kind, net::ChangedRows& rows) const;

  View view_;
  std::vector<Kind> kinds_;
  std::array<Seat, kMostPlayers> seats_;
  int recalled_ = 0;  // 0 with no history, 1 with a part of it and 2 with all
  bool bid_for_ = false;
};

}  // namespace shangyou::shengji
