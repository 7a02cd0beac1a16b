#pragma once

#include <array>

#include "shangyou/climbing/race.hpp"
#include "shangyou/guandan/plays.hpp"
#include "shangyou/guandan/rules.hpp"

namespace shangyou::guandan {

using climbing::next_seat, climbing::seat_bit;
using Race = climbing::Race<Move>;
using Turns = climbing::BasicTurns<Move>;
using Hands = std::array<Cards, kPlayers>;

// The part of a deal that every seat can see.
struct PublicState : Race {
  Rules rules;
  std::uint8_t level = 0;
  Cards played;  // known to be gone, the play on the table included

  int players() const { return kPlayers; }
  std::string_view role(int) const { return {}; }

  // Once a seat is out: is this one on its side?
  bool won(int seat) const { return Rules::same_side(seat, order[0]); }
  // Once the deal is over.
  int payoff(int seat) const { return (won(seat) ? 1 : -1) * teams_stake(kRace); }

  // Those of the seat to move, if it holds this hand.
  Plays plays_of(Cards hand) const { return {hand, level, turns.top}; }
  Move named(const Move& move) const { return with_name(move, level, turns.top); }
  // The plays, and then the pass if there is a play to beat.
  bool each_move_of(Cards hand, MoveVisitor visit) const {
    return plays_of(hand).each([&](const Move& play) { return visit(named(play)); }) &&
           (turns.leading() || visit({}));
  }
  std::uint64_t count_moves_of(Cards hand) const {
    return plays_of(hand).count() + !turns.leading();
  }

  void record(const Move& move, bool goes_out) {
    if (move.is_pass()) return turns.pass(kRace);
    played += move.cards;
    lay(kRace, move, goes_out);
  }

  bool operator==(const PublicState&) const = default;
};

struct View;
struct OpeningView;
struct Recall;

struct State : PublicState {
  using Move = guandan::Move;
  using View = guandan::View;
  using Recall = guandan::Recall;
  using OpeningView = guandan::OpeningView;
  using OpeningMove = Move;  // a card of the tribute

  Hands hands{};

  bool each_move(MoveVisitor visit) const {
    return is_over() || each_move_of(hands[turn()], visit);
  }
  std::uint64_t count_moves() const { return is_over() ? 0 : count_moves_of(hands[turn()]); }
  Move random_move(Random& random) const { return named(plays_of(hands[turn()]).draw(random)); }

  // `move` must be legal; `read_move` checks.
  void play(const Move& move) { record(move, !(hands[turn()] -= move.cards)); }

  Word hash() const {
    Word hash = played.hash(turns.top.hash() + turn() * kRanks + level);
    for (const Cards hand : hands) hash = hand.hash(hash);
    return hash;
  }

  bool operator==(const State&) const = default;
};

}  // namespace shangyou::guandan
