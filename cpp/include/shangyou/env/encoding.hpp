#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shangyou/core/errors.hpp"
#include "shangyou/core/random.hpp"

namespace shangyou {

// A named part of an observation.
struct Field {
  const char* name;
  int width;
};

// How an engine shows a game to a learner. It is given views, never states, so it cannot leak a
// hidden card. A partial move is the part of a move that earlier actions have chosen.
template <class C>
concept GameEncoding =
    requires(const C encoding, const typename C::Engine::View view, typename C::PartialMove partial,
             typename C::Engine::State::Move move, std::int8_t* row, Random random) {
      // The engine's states deal, play and pay.
      {
        C::Engine::deal(encoding.rules(), random).payoff(int{})
      } -> std::convertible_to<std::int64_t>;
      { encoding.rules() } -> std::convertible_to<typename C::Engine::Rules>;
      { encoding.action_count() } -> std::same_as<int>;
      // Visits (name, width, the value at an index) for each part of an observation.
      encoding.each_field(view, partial, [](const char*, int, auto) {});
      // Visits the legal actions. Each leads on to a legal move.
      encoding.each_action(view, partial, [](int) {});
      // Takes a legal action: gives the move if it is complete, or else keeps it in `partial`.
      { encoding.take(view, partial, int{}) } -> std::same_as<std::optional<decltype(move)>>;
      { encoding.actions_of(view, move) } -> std::same_as<std::vector<int>>;
      encoding.write_features(int{}, row);   // C::kFeatures numbers that describe an action
      C::write_cards(view, view.hand, row);  // the copies of each of C::kFaces
    };

template <GameEncoding C>
std::vector<Field> layout_of(const C& encoding) {
  std::vector<Field> fields;
  encoding.each_field({}, {},
                      [&](const char* name, int width, auto) { fields.push_back({name, width}); });
  return fields;
}

template <GameEncoding C>
int observation_size(const C& encoding) {
  int size = 0;
  encoding.each_field({}, {}, [&](const char*, int width, auto) { size += width; });
  return size;
}

template <GameEncoding C>
void observe(const C& encoding, const typename C::Engine::View& view,
             const typename C::PartialMove& partial, std::int8_t* row) {
  encoding.each_field(view, partial, [&](const char*, int width, auto value) {
    for (int index = 0; index < width; ++index) row[index] = static_cast<std::int8_t>(value(index));
    row += width;
  });
}

template <GameEncoding C>
Reason why_refused(const C& encoding, int seat, std::int64_t action) {
  if (action >= 0 && action < encoding.action_count())
    return Reason("illegal_action", "action {action} is not legal for seat {seat} now", action,
                  seat);
  return Reason("unknown_action", "there is no action {action}: they run from 0 to {}", action,
                encoding.action_count() - 1);
}

// Takes actions that may be illegal, and throws IllegalMoveError if one is.
template <GameEncoding C>
auto take_checked(const C& encoding, const typename C::Engine::View& view,
                  typename C::PartialMove& partial, std::span<const std::int64_t> actions) {
  std::optional<typename C::Engine::State::Move> move;
  for (const std::int64_t action : actions) {
    if (move)
      throw IllegalMoveError("move_complete", "the move is complete before action {}", action);
    bool legal = false;
    encoding.each_action(view, partial, [&](int allowed) { legal |= allowed == action; });
    if (!legal) throw IllegalMoveError(why_refused(encoding, view.seat, action));
    move = encoding.take(view, partial, static_cast<int>(action));
  }
  return move;
}

}  // namespace shangyou
