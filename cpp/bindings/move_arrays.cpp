// The moves of many positions or hands, end to end in arrays.

#include "arrays.hpp"
#include "hands.hpp"
#include "shangyou/climbing/encoding.hpp"
#include "shangyou/shengji/encoding.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

constexpr std::int64_t kMostArrayMoves = 100'000'000;

// (offsets, cards). list(index, row) writes a row for each of the count(index) moves of an item.
template <class Count, class List>
py::tuple move_arrays(std::size_t items, py::ssize_t faces, Count count, List list) {
  constexpr std::int64_t kMovesBetweenPolls = 1 << 16;
  const Poll poll = poll_with_gil();
  std::vector<std::int64_t> offsets(items + 1);
  const auto poll_now_and_then = [&](std::size_t index) {
    if (offsets[index] / kMovesBetweenPolls != offsets[index + 1] / kMovesBetweenPolls) poll();
  };
  for (std::size_t index = 0; index < items; ++index) {
    const std::uint64_t moves = count(index);
    refuse_long_list(moves);
    offsets[index + 1] = offsets[index] + moves;
    if (offsets[index + 1] > kMostArrayMoves)
      throw Error("too_large", "one call lists at most {most} {argument}", kMostArrayMoves,
                  "moves");
    poll_now_and_then(index);
  }
  py::array_t<std::int8_t> cards({static_cast<py::ssize_t>(offsets.back()), faces});
  std::int8_t* rows = cards.mutable_data();
  for (std::size_t index = 0; index < items; ++index) {
    list(index, rows + offsets[index] * faces);
    poll_now_and_then(index);
  }
  return py::make_tuple(as_array<std::int64_t>(std::move(offsets)), cards);
}

climbing::Hand cards_in(const climbing::Move& move) { return move.cards; }
shengji::Cards cards_in(shengji::Cards move) { return move; }

// The tuple keeps its items alive and unchanged.
template <class B, class C>
py::tuple legal_move_arrays(const Game<B>& game, const py::tuple& positions) {
  using State = typename B::State;
  using View = typename B::View;
  const auto visit = [&](std::size_t index, auto use) {
    PyObject* item = PyTuple_GET_ITEM(positions.ptr(), index);
    if (Py_TYPE(item) == class_record<State>()->type) return use(value_of<State>(item));
    if (Py_TYPE(item) != class_record<View>()->type)
      refuse_type(item, "each position", "a state or a view of one game");
    return use(value_of<View>(item));
  };
  const auto count = [&](const auto& at) -> std::uint64_t {
    if (at.rules != game.rules)
      throw Error("other_game", "the positions must be of one game, not of {expected} and {given}",
                  game_text<B>(game.rules), game_text<B>(at.rules));
    return run_hot([&] { return at.count_moves(); });
  };
  return move_arrays(
      positions.size(), C::kFaces, [&](std::size_t index) { return visit(index, count); },
      [&](std::size_t index, std::int8_t* row) {
        visit(index, [&](const auto& at) {
          return run_hot([&] {
            // A local pointer stays in a register. The bytes written could alias a captured one.
            std::int8_t* next = row;
            return at.each_move([&](const auto& move) {
              C::write_cards(at, cards_in(move), std::exchange(next, next + C::kFaces));
              return true;
            });
          });
        });
      });
}

py::tuple lead_arrays(const Game<Climbing>& game, py::handle given, bool counted) {
  const auto hands = checked_hands(game.rules, given, counted);
  return move_arrays(
      hands.size(), climbing::kRanks,
      [&](std::size_t index) { return count_plays(game.rules, hands[index], {}); },
      [&](std::size_t index, std::int8_t* row) {
        each_play(game.rules, hands[index], {}, [&](const climbing::Move& move) {
          climbing::write_counts(move.cards, std::exchange(row, row + climbing::kRanks));
          return true;
        });
      });
}

// The id of each row of counts.
py::array action_ids(const climbing::Encoding& encoding, const py::array_t<std::int8_t>& cards) {
  const auto counts = cards.unchecked<2>();
  std::vector<std::int32_t> ids(counts.shape(0));
  for (py::ssize_t row = 0; row < counts.shape(0); ++row) {
    climbing::Hand hand = 0;
    for (int rank = 0; rank < std::min<py::ssize_t>(climbing::kRanks, counts.shape(1)); ++rank)
      hand += climbing::only(rank) * (counts(row, rank) & 15);
    ids[row] = encoding.action_of(hand);
  }
  return as_array<std::int32_t>(std::move(ids));
}

}  // namespace

void bind_move_arrays(py::module_& module) {
  module.def("legal_move_arrays", &legal_move_arrays<Climbing, climbing::Encoding>);
  module.def("legal_move_arrays", &legal_move_arrays<Shengji, shengji::Encoding>);
  module.def("lead_arrays", &lead_arrays);
  module.def("action_ids", &action_ids);
}

}  // namespace shangyou::bindings
