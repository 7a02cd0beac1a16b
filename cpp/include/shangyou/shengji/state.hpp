#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "shangyou/shengji/scoring.hpp"
#include "shangyou/shengji/trick.hpp"

namespace shangyou::shengji {

using Move = Cards;
using Hands = std::array<Cards, kMostPlayers>;

// The trick that was gathered last, with no plays if none has been since the state was made.
struct LastTrick {
  Hands plays{};  // by seat
  std::int16_t points = 0;
  std::uint8_t leader = 0, winner = 0;

  // It is history, which does not count in the equality of states and views.
  bool operator==(const LastTrick&) const { return true; }
};

// The part of a round that every seat can see.
struct PublicState {
  Rules rules;
  Order order;
  Trick trick;
  LastTrick last_trick;
  Hands plays{};  // on the table, by seat
  Hands shown{};  // known to be still in each hand
  Cards played;   // known to be gone, the plays on the table included
  // What each seat's follows have proved it not to hold; see `lack_bit`.
  std::array<std::uint16_t, kMostPlayers> lacking{};
  std::uint8_t dealer = 0;
  std::uint8_t mover = 0;      // 0 once the round is over
  std::uint8_t hand_size = 0;  // of every hand when this trick began
  std::uint8_t buried = 0;     // cards in the kitty
  std::uint8_t revoked = 0;    // a bit for each seat whose play on the table is a revoke
  // The attackers', without the trick on the table. It is last so that no padding is: GCC would
  // then copy this twice into every View.
  Points points = 0;

  int players() const { return rules.players; }
  int turn() const { return mover; }
  bool is_over() const { return !hand_size; }
  bool leading() const { return !trick.plays; }
  bool attacks(int seat) const { return !Rules::same_side(seat, dealer); }
  std::string_view role(int seat) const { return Rules::role(seat, dealer); }
  int cards_held(int seat) const { return hand_size - plays[seat].size(); }

  // Width 1 is a void, 2 no pair and 3 no triple. A lack sets the bits of the greater widths too.
  static constexpr unsigned lack_bit(int suit, int width) { return 1u << (3 * suit + width - 1); }
  static constexpr unsigned lack_bits(int suit, int width) {
    return (7u << (width - 1) & 7) << 3 * suit;
  }
  bool lacks(int seat, int suit, int width = 1) const {
    return lacking[seat] & lack_bit(suit, width);
  }

  Follows follows(Cards hand) const { return trick.follows(rules, order, hand); }

  // Does a follow with these cards of the led suit prove that its hand had no other pair?
  SHANGYOU_INLINE bool denies_pairs(Cards in_suit) const {
    return (popcount(in_suit.pairs()) < trick.shape.pairs) &
           (!rules.hides_pairs() | (popcount(in_suit.triples()) < trick.shape.triples));
  }

  // Once the round is over.
  Points payoff(int seat) const { return round_result(rules.decks, points).payoff(!attacks(seat)); }
  bool won(int seat) const { return payoff(seat) > 0; }

  // Adds the mover's unit, standing throw or legal follow to the trick.
  SHANGYOU_INLINE void record(Cards play) {
    if (leading()) {
      trick = Trick::led(order, mover, play);
    } else {
      trick.follow(rules, order, mover, play);
      note_lacks(play & trick.suit);
    }
    lay(play);
  }

  // A revoke proves nothing about the hand.
  void record_revoke(Cards play) {
    trick.discard(order, play);
    revoked |= 1 << mover;
    lay(play);
  }

  void penalize(int seat, int penalty) { points += attacks(seat) ? -penalty : penalty; }

  bool operator==(const PublicState&) const = default;

 private:
  // A follower who matches less than was led has given all it had.
  SHANGYOU_INLINE void note_lacks(Cards in_suit) {
    const Shape& lead = trick.shape;
    const unsigned widths = 7 * (in_suit.size() < lead.size) | 6 * denies_pairs(in_suit) |
                            4 * (popcount(in_suit.triples()) < lead.triples);
    lacking[mover] |= widths << 3 * order.suit_of(trick.suit);
  }

  SHANGYOU_INLINE void lay(Cards play) {
    plays[mover] = play;
    played += play;
    shown[mover] = shown[mover].without(play);
    mover = rules.next_seat(mover);
  }
};

struct View;
struct OpeningView;
struct Recall;

// A leader's moves are its units and then its standing throws; a follower's are its follows. Each
// of the three lists is in dictionary order.
struct State : PublicState {
  using Move = shengji::Move;
  using View = shengji::View;
  using Recall = shengji::Recall;
  using OpeningView = shengji::OpeningView;
  using OpeningMove = Cards;

  Hands hands{};
  Cards kitty;

  // The start of a round, with the dealer to lead.
  static State start(const Rules& rules, const Order& order, int dealer, const Hands& hands,
                     Cards kitty) {
    State state;
    state.rules = rules;
    state.order = order;
    state.dealer = state.mover = static_cast<std::uint8_t>(dealer);
    state.hand_size = static_cast<std::uint8_t>(hands[0].size());
    state.buried = static_cast<std::uint8_t>(kitty.size());
    state.hands = hands;
    state.kitty = kitty;
    return state;
  }

  Rivals rivals() const { return {order, std::span(hands).first(players()), turn()}; }

  template <class Visit>
  bool each_move(Visit&& visit) const {
    const Cards hand = hands[mover];
    if (!leading()) return follows(hand).each(visit);
    return each_unit(order, hand, visit) && (!rules.throws || each_throw(rivals(), hand, visit));
  }

  // The moves that `each_move` gives after `last`, which is one of them.
  template <class Visit>
  bool each_move_after(Move last, Visit&& visit) const {
    if (!leading()) return follows(hands[mover]).each_after(last, visit);
    if (is_throw(order, last)) return each_throw(rivals(), hands[mover], visit, last);
    bool passed = false;
    return each_move([&](Move move) {
      if (passed) return static_cast<bool>(visit(move));
      passed = move == last;
      return true;
    });
  }

  std::uint64_t count_moves() const {
    const Cards hand = hands[mover];
    if (!leading()) return follows(hand).count();
    return count_units(order, hand) + (rules.throws ? count_throws(rivals(), hand) : 0);
  }

  // Uniform among a follower's moves, or among a leader's units.
  SHANGYOU_INLINE Move random_move(Random& random) const {
    const Cards hand = hands[mover];
    return leading() ? random_unit(order, hand, random) : follows(hand).draw(random);
  }

  // `move` must be legal, but may be a throw that fails; `check_move` checks.
  SHANGYOU_INLINE void play(Move move) {
    if (leading() && is_throw(order, move)) [[unlikely]]
      move = judge_throw(move);
    hands[mover] -= move;
    record(move);
    if (trick.plays == rules.players) gather();
  }

  // `move` must be a revoke; `check_revoke` checks.
  void revoke(Move move) {
    penalize(mover, kRevokePenalty);
    hands[mover] -= move;
    record_revoke(move);
    if (trick.plays == rules.players) gather();
  }

  // Scores a complete trick and gives its winner the lead.
  SHANGYOU_INLINE void award(const Trick& won) {
    hand_size -= won.shape.size;
    mover = won.winner;
    points += attacks(mover) * won.points;
    if (is_over()) [[unlikely]] {
      if (attacks(mover)) points += order.points(kitty) * kitty_factor(rules, won.shape);
      mover = 0;
    }
  }

  Word hash() const {
    Word hash = played.hash(hash_step(hash_step(mover, points), order.level() * 8 + order.trump()));
    for (int seat = 0; seat < players(); ++seat) hash = plays[seat].hash(hands[seat].hash(hash));
    return hash;
  }

  bool operator==(const State&) const = default;

 private:
  SHANGYOU_NOINLINE Move judge_throw(Move tried) {
    const Move led = really_led(rivals(), tried);
    if (led != tried) {
      shown[mover] = shown[mover].united(tried);
      penalize(mover, rules.failed_throw_penalty);
    }
    return led;
  }

  SHANGYOU_INLINE void gather() {
    award(trick);
    last_trick = {plays, trick.points, trick.leader, trick.winner};
    trick = {};
    plays = {};
    revoked = 0;
  }
};

// Plays to the end with the moves that `State::random_move` would give, and returns their number.
// It keeps no last trick and learns nothing more of what seats lack, which random seats never
// look at.
int play_randomly(State& state, Random& random);

}  // namespace shangyou::shengji
