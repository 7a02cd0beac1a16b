#include "shangyou/shengji/state.hpp"

namespace shangyou::shengji {
namespace {

// A whole trick, kept out of the state so that it can live in registers.
SHANGYOU_INLINE void play_trick(State& state, Cards lead, Random& random) {
  const Rules& rules = state.rules;
  const Order& order = state.order;
  int seat = state.turn();
  state.hands[seat] -= lead;
  Trick trick = Trick::led(order, seat, lead);
  for (int left = rules.players - 1; left; --left) {
    seat = rules.next_seat(seat);
    const Cards play = trick.follows(rules, order, state.hands[seat]).draw(random);
    state.hands[seat] -= play;
    trick.follow(rules, order, seat, play);
  }
  state.award(trick);
}

int play_tricks(State& state, Random& stream) {
  Random random = stream;
  int length = 0;
  for (; !state.is_over(); length += state.players()) {
    const Cards lead = random_unit(state.order, state.hands[state.turn()], random);
    // Singles get their own copy of the code, in which the shape is a constant.
    if (lead.pairs())
      play_trick(state, lead, random);
    else
      play_trick(state, Cards::of(lowest_bit(lead.low)), random);
  }
  stream = random;
  return length;
}

}  // namespace

int play_randomly(State& state, Random& random) {
  int length = 0;
  for (; !state.leading(); ++length) state.play(state.random_move(random));
  for (const Cards hand : state.hands) state.played += hand;
  state.shown = {};
  return length + run_hot([&] { return play_tricks(state, random); });
}

}  // namespace shangyou::shengji
