#pragma once

#include <concepts>
#include <cstdint>

#include "shangyou/core/random.hpp"

namespace shangyou {

// What the searches and the simulation ask of an engine's state. `play` trusts its move; the
// visitor of `each_move` returns false to stop, and so then does `each_move`.
template <class State>
concept GameState = std::regular<State> && requires(State state, const State seen,
                                                    typename State::Move move, Random random) {
  { seen.players() } -> std::convertible_to<int>;
  { seen.turn() } -> std::convertible_to<int>;
  { seen.is_over() } -> std::same_as<bool>;
  { seen.count_moves() } -> std::convertible_to<std::uint64_t>;
  {
    seen.each_move([](const typename State::Move&) { return true; })
  } -> std::same_as<bool>;
  { seen.random_move(random) } -> std::same_as<typename State::Move>;
  state.play(move);
};

template <GameState State>
State after(State state, const typename State::Move& move) {
  state.play(move);
  return state;
}

}  // namespace shangyou
