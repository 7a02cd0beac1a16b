#include "shangyou/climbing/state.hpp"
#include "shangyou/climbing/two_kickers.hpp"

namespace shangyou::climbing {
namespace {

// Whether a house rule bears on who may answer a plain play, or on what an answer records.
constexpr bool complicates_tricks(const Rules& rules) {
  return rules.pass_locks || rules.last_only || rules.spring || rules.partner_leads;
}

// Whether the turn simply goes round the live seats until it is back with the last to play.
bool goes_round(const Rules& rules, const Turns& turns) {
  return !complicates_tricks(rules) && turns.live & seat_bit(turns.by);
}

// Plays such a trick of plain plays until it ends, or a seat bombs, goes out or has a `last_card`,
// and returns the number of moves.
int answer_plainly(const Rules& rules, State& state, Random& random) {
  Turns& turns = state.turns;
  const Pattern pattern = turns.top.pattern;
  const Seats live = turns.live;
  Ranks beating = above(turns.top.rank);
  std::uint8_t turn = turns.turn, by = turns.by;
  for (int moves = 1;; ++moves) {
    const Hand hand = state.hands[turn];
    const PlainAnswers answers(rules, hand, at_least(hand, pattern + 1) & beating);
    if (const int index = answers.any() ? answers.draw(random, rules.must_answer) : answers.plays;
        index != answers.plays) {
      const Move move = answers.at(pattern, index);
      if (move.doubles_stake() || move.cards == hand ||
          (rules.last_card && size(hand - move.cards) == 1)) [[unlikely]] {
        turns.turn = turn;
        state.play(move);
        return moves;
      }
      state.hands[turn] = hand - move.cards;
      state.played += move.cards;
      beating = above(move.rank);
      by = turn;
    }
    turn = next_seat(live, turn);
    if (turn == by) {
      turns.give_lead(by);
      return moves;
    }
  }
}

// Passes for the seats that have no higher body and no bomb, and returns the number of moves.
int pass_while_forced(const Rules& rules, State& state) {
  Turns& turns = state.turns;
  for (int moves = 0;; ++moves) {
    const Hand hand = state.hands[turns.turn];
    if (turns.leading() || (higher_bodies(rules, hand, turns.top) | bombs_in(rules, hand)))
      return moves;
    turns.pass(rules);
  }
}

int play_all(const Rules& rules, State& state, Random& stream) {
  Random random = stream;  // a copy can stay in a register
  int moves = 0;
  for (const Turns& turns = state.turns; !state.is_over(); ++moves) {
    state.play(random_move(rules, state.hands[turns.turn], turns.top, random));
    if (turns.top.is_plain() && goes_round(rules, turns))
      moves += answer_plainly(rules, state, random);
    else if (!rules.plays_sets())
      moves += pass_while_forced(rules, state);
  }
  stream = random;
  return moves;
}

// Plays under rules whose effect on the moves is known when compiling, if they are the game's.
template <std::uint32_t kUsualPatterns>
bool play_usual(State& state, Random& random, int& moves) {
  static constexpr Rules kUsual{.patterns = kUsualPatterns};
  const Rules& rules = state.rules;
  if (rules.patterns != kUsualPatterns || rules.chain_top != kUsual.chain_top ||
      rules.min_straight != kUsual.min_straight || rules.min_pair_chain != kUsual.min_pair_chain ||
      rules.kickers != kUsual.kickers || complicates_tricks(rules))
    return false;
  moves = run_hot([&] { return play_all(kUsual, state, random); });
  return true;
}

int play_two_kickers(State& state, Random& stream) {
  const Rules rules = state.rules;
  Random random = stream;
  int moves = 0;
  for (const Turns& turns = state.turns; !state.is_over(); ++moves) {
    const Situation at{rules, state.hands[turns.turn], turns.top, turns.single_must_be_highest()};
    state.play(TwoKickerPlays(at).random_move(random));
    if (turns.top.is_plain() && !turns.on_last_card && goes_round(rules, turns))
      moves += answer_plainly(rules, state, random);
  }
  stream = random;
  return moves;
}

int play_special_moves(State& state, Random& random) {
  int moves = 0;
  for (; !state.is_over(); ++moves) state.play(state.random_move(random));
  return moves;
}

}  // namespace

int play_randomly(State& state, Random& random) {
  state.shown = 0;
  if (state.rules.plays == Plays::kTwoKickers)
    return run_hot([&] { return play_two_kickers(state, random); });
  if (!state.rules.has_plain_moves()) return play_special_moves(state, random);
  if (int moves; play_usual<kEveryPattern>(state, random, moves) ||
                 play_usual<kBasicPatterns>(state, random, moves))
    return moves;
  return run_hot([&] { return play_all(Rules(state.rules), state, random); });
}

}  // namespace shangyou::climbing
