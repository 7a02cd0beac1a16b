#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shangyou/shengji/state.hpp"

// The checked ways in: from loose facts to states, and from cards to moves.

namespace shangyou::shengji {

inline constexpr Points kMostPoints = 1'000'000;  // either way, while a round is in play

// A seat is known to hold no `width` copies of any face of a suit in play.
struct Lack {
  std::int64_t seat = 0;
  int suit = 0;
  std::int64_t width = 1;
};

struct Position {
  Order order{};
  std::vector<Cards> hands{};
  std::int64_t turn = 0;
  std::int64_t dealer = 0;
  Cards kitty{};
  Points points = 0;
  std::vector<Cards> trick{};           // lead first
  std::optional<Cards> played{};        // not counting `trick`
  std::vector<Cards> shown{};           // by seat, or none
  std::vector<Lack> lacks{};            // beyond what `trick` proves
  std::vector<std::int64_t> revoked{};  // seats whose play in `trick` is a revoke
};

// Throws PositionError.
State make_state(const Rules& rules, const Position& position);

// Takes `cards` out of those that the decks have `left`. Throws PositionError.
void take(const PublicState& table, Cards& left, Cards cards);

// Throws PositionError for a seat or a width out of range.
void note_lack(PublicState& table, const Lack& lack);

// The shortest description from which `make_state` rebuilds the state.
Position describe(const State& state);

// The plays on the table, lead first.
std::vector<Cards> plays_in_order(const PublicState& table);
// The cards known to be gone, without those.
Cards gathered(const PublicState& table);
// Each seat's narrowest lack in each suit.
std::vector<Lack> lacks_of(const PublicState& table);

// May the seat to move, which holds `hand`, play these cards? A throw that would fail is legal.
bool is_legal(const PublicState& table, Cards hand, Cards cards);
// The same, but throws an IllegalMoveError that says which rule is broken.
void check_move(const PublicState& table, Cards hand, Cards cards);
// Throws IllegalMoveError if the cards, which are at least one, are of several suits.
void check_one_suit(const Order& order, Cards lead);
// Throws IllegalMoveError unless the cards are a revoke.
void check_revoke(const PublicState& table, Cards hand, Cards cards);

}  // namespace shangyou::shengji
