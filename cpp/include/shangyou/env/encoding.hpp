#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "shangyou/core/errors.hpp"
#include "shangyou/core/random.hpp"
#include "shangyou/sim/events.hpp"

namespace shangyou {

// A named part of an observation.
struct Field {
  const char* name;
  int width;
};

// An action, and how much a network likes it.
struct ScoredAction {
  int action;
  float score;
};

// How an engine shows what comes before the first lead. The usual fields show `table_in` the view,
// and its own follow them. Its actions are the game's, and then so many more.
template <class O, class State, class PartialMove>
concept OpeningEncoding =
    requires(const O opening, const typename State::OpeningView view, PartialMove partial) {
      { O::kMoreActions } -> std::convertible_to<int>;
      { opening.table_in(view) } -> std::same_as<typename State::View>;
      opening.each_field(view, [](const char*, int, auto) {});
      { opening.actions(view, partial) } -> std::same_as<std::vector<int>>;
      {
        opening.take(view, partial, int{})
      } -> std::same_as<std::optional<typename State::OpeningMove>>;
      // The actions that the expert thinks of, with these networks.
      { opening.scores(view, partial, nullptr) } -> std::same_as<std::vector<ScoredAction>>;
    };

// The first field of an opening: a 1 for its phase.
template <class Field>
void phase_field(Field field, Phase phase) {
  constexpr int kFirst = static_cast<int>(Phase::kBidding),
                kEnd = static_cast<int>(Phase::kPlaying);
  field("phase", kEnd - kFirst,
        [=](int index) { return kFirst + index == static_cast<int>(phase); });
}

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
      // Visits (name, width, value) for each part of an observation. `value` gives the number at an
      // index, or else takes the whole part and writes it.
      encoding.each_field(view, partial, [](const char*, int, auto) {});
      // Visits the legal actions. Each leads on to a legal move.
      encoding.each_action(view, partial, [](int) {});
      // Takes a legal action: gives the move if it is complete, or else keeps it in `partial`.
      // It is given the public state and the mover's hand, which spares copying them to a view.
      {
        encoding.take(view, view.hand, partial, int{})
      } -> std::same_as<std::optional<decltype(move)>>;
      { encoding.actions_of(view, move) } -> std::same_as<std::vector<int>>;
      // Visits the legal actions that lead on to this legal move.
      encoding.each_action_toward(view, partial, move, [](int) {});
      // Empty unless the openings are played too.
      requires OpeningEncoding<typename decltype(encoding.opening)::value_type,
                               typename C::Engine::State, typename C::PartialMove>;
      encoding.write_features(int{}, row);   // C::kFeatures numbers that describe an action
      C::write_cards(view, view.hand, row);  // the copies of each of C::kFaces
    };

template <GameEncoding C>
std::vector<Field> layout_of(const C& encoding) {
  std::vector<Field> fields;
  const auto add = [&](const char* name, int width, auto) { fields.push_back({name, width}); };
  encoding.each_field({}, {}, add);
  if (encoding.opening) encoding.opening->each_field({}, add);
  return fields;
}

template <GameEncoding C>
int observation_size(const C& encoding) {
  int size = 0;
  for (const Field field : layout_of(encoding)) size += field.width;
  return size;
}

// Writes each field that it is called with, and moves on.
struct FieldWriter {
  std::int8_t*& row;

  template <class Value>
  SHANGYOU_INLINE void operator()(const char*, int width, Value value) const {
    std::int8_t* const part = row;
    if constexpr (std::invocable<Value, std::int8_t*>)
      value(part);
    else
      for (int index = 0; index < width; ++index)
        part[index] = static_cast<std::int8_t>(value(index));
    row = part + width;
  }
};

// Returns the end of what it wrote. Any fields of the opening follow that.
template <GameEncoding C>
std::int8_t* observe(const C& encoding, const typename C::Engine::View& view,
                     const typename C::PartialMove& partial, std::int8_t* row) {
  encoding.each_field(view, partial, FieldWriter{row});
  return row;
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
    move = encoding.take(view, view.hand, partial, static_cast<int>(action));
  }
  return move;
}

}  // namespace shangyou
