#pragma once

#include <string_view>
#include <vector>

#include "shangyou/core/options.hpp"

namespace shangyou {

// What a game is under its options, for the code that builds forms, flags and help.
struct Description {
  std::string_view name, family;
  int players = 0;

  int decks = 0;
  Names deck{};  // every card, in the order in which a hand is printed outside any deal
  bool has_suits = false, has_wild_cards = false;

  std::vector<int> hand_sizes{};  // by seat, at the first lead
  bool hand_sizes_vary = false;   // the deal decides which seats hold one card fewer than that
  int kitty = 0;                  // cards that are left over for one seat to take up
  bool buries_kitty = false;      // that seat then puts down as many, so that its size omits them
  int undealt = 0;                // cards that no seat ever holds

  std::vector<int> sides{};  // by seat, numbered from 0
  Names roles{};             // from the seat that takes the kitty on; none if all seats are alike

  bool has_matches = false;   // it can be played from the shuffle, with bidding
  bool has_landlord = false;  // who is seat 0 of every position
  bool has_levels = false;
  Names levels{};           // from the first up
  bool has_stake = false;   // that bids and bombs raise
  bool has_places = false;  // play goes on after the first seat is out
  Names phases{};           // in order
  Names objectives{};       // of the solver, the default first

  std::vector<Setting> options{};
};

// Each seat's side, numbered by its first seat.
template <class Rules>
std::vector<int> sides_of(const Rules& rules) {
  std::vector<int> sides(rules.players);
  for (int seat = 0; seat < rules.players; ++seat)
    while (!rules.same_side(seat, sides[seat])) ++sides[seat];
  return sides;
}

}  // namespace shangyou
