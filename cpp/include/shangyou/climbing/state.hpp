#pragma once

#include <array>
#include <cstdint>
#include <variant>

#include "shangyou/climbing/race.hpp"
#include "shangyou/climbing/random_move.hpp"

namespace shangyou::climbing {

// What a seat wins or loses under Payoff::kStake. Each bomb raises it, and so does a spring.
struct Stake {
  int start = 1;
  bool adds = false;

  static constexpr Stake of(const Rules& rules, int seat) {
    return {seat ? 1 : rules.players - 1, rules.stake_adds};
  }

  constexpr int raised(int times) const { return start * (adds ? 1 + times : 1 << times); }

  bool operator==(const Stake&) const = default;
};

// The part of a game that every seat can see.
struct PublicState : Race<Move> {
  Rules rules;
  std::uint8_t bombs = 0;
  // Counted only with `spring`, up to kPlaysCounted: the landlord's, and the peasants' together.
  std::array<std::uint8_t, 2> plays{};
  // Counted only with a `bomb_bonus`: each seat's bombs that no other has beaten.
  std::array<std::uint8_t, 3> bombs_standing{};
  Hand played = 0;  // known to be gone, the play on the table included
  Hand shown = 0;   // known to be still in the landlord's hand

  static constexpr std::array<std::uint8_t, 2> kPlaysCounted = {2, 1};

  int players() const { return rules.players; }
  std::string_view role(int seat) const { return rules.role(seat); }

  // Once the game is over: is the seat on the side that went out first?
  bool won(int seat) const { return rules.same_side(seat, order[0]); }

  // Once the game is over: did the losers never get into it?
  bool is_spring() const { return rules.spring && (order[0] ? plays[0] <= 1 : !plays[1]); }

  // Of the seat to move, if it holds this hand.
  SHANGYOU_INLINE Situation situation(Hand hand) const {
    return {rules, hand, turns.top, turns.single_must_be_highest()};
  }

  SHANGYOU_INLINE void record(const Move& move, bool goes_out) {
    if (move.is_pass()) return turns.pass(rules);
    const std::uint8_t seat = turns.turn;
    played += move.cards;
    if (shown && seat == 0) shown = without(shown, move.cards);
    if (move.doubles_stake()) [[unlikely]]
      count_bomb();
    if (rules.spring) [[unlikely]]
      plays[seat > 0] += plays[seat > 0] < kPlaysCounted[seat > 0];
    lay(rules, move, goes_out);
  }

  // Before it is on the table.
  void count_bomb() {
    bombs += rules.payoff != Payoff::kCardsLeft;
    if (!rules.bomb_bonus) return;
    bombs_standing[turns.by] -= turns.top.doubles_stake();
    ++bombs_standing[turns.turn];
  }

  bool operator==(const PublicState&) const = default;
};

// The seats that were dealt no 3 and traded for one, a bit each. Only a fresh deal knows them.
struct Traded {
  std::uint16_t seats = 0;

  // It is history, which does not count in the equality of states.
  bool operator==(const Traded&) const { return true; }
};

struct View;
struct OpeningView;
struct Recall;
enum class Bid : std::uint8_t;

struct State : PublicState {
  using Move = climbing::Move;
  using View = climbing::View;
  using Recall = climbing::Recall;
  using OpeningView = climbing::OpeningView;
  using OpeningMove = std::variant<Bid, climbing::Move>;  // or a card of the tribute

  std::array<Hand, kMostPlayers> hands{};
  Traded traded{};

  template <class Visit>
  SHANGYOU_INLINE bool each_move(Visit&& visit) const {
    return is_over() || each_play_or_pass(situation(hands[turn()]), visit);
  }

  std::uint64_t count_moves() const {
    return is_over() ? 0 : climbing::count_moves(situation(hands[turn()]));
  }

  SHANGYOU_INLINE Move random_move(Random& random) const {
    if (!rules.has_plain_moves()) return random_special_move(situation(hands[turn()]), random);
    return climbing::random_move(rules, hands[turn()], turns.top, random);
  }

  // `move` must be legal; `read_move` checks.
  SHANGYOU_INLINE void play(const Move& move) {
    Hand& hand = hands[turn()];
    hand -= move.cards;
    turns.note_hand(rules, hand);
    record(move, !hand);
  }

  // Once the game is over.
  int payoff(int seat) const {
    const int others = players() - 1;
    if (rules.has_stake())
      return (won(seat) ? 1 : -1) * Stake::of(rules, seat).raised(bombs + is_spring());
    if (rules.has_teams()) return (won(seat) ? 1 : -1) * teams_stake(rules);
    if (rules.payoff == Payoff::kCardsLeft) return payoff_by_cards(seat);
    if (rules.pays_for_places()) return others - 2 * (place(seat) - 1);
    return seat == order[0] ? others : -1;
  }

  Word hash() const {
    Word hash = hash_step(hash_step(turn(), turns.top.cards), played);
    for (int seat = 0; seat < players(); ++seat) hash = hash_step(hash, hands[seat]);
    return hash;
  }

  bool operator==(const State&) const = default;

 private:
  int payoff_by_cards(int seat) const;
};

// Plays to the end with the moves that `State::random_move` would give, and returns their number.
// It forgets `shown`, which random seats never look at.
int play_randomly(State& state, Random& random);

}  // namespace shangyou::climbing
