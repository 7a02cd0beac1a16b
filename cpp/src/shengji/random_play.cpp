#include "shangyou/shengji/random_play.hpp"

namespace shangyou::shengji {
namespace {

// Whole tricks, kept out of the state so that they can live in registers.
int play_tricks(State& state, Random& stream) {
  Random random = stream;
  const Rules rules = state.rules;
  const Order order = state.order;
  int length = 0;
  for (; !state.is_over(); length += rules.players) {
    int seat = state.turn();
    const Cards lead = random_unit(order, state.hands[seat], random);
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
