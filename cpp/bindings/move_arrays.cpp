// The moves of many positions or hands, end to end in arrays.

#include <variant>

#include "guandan.hpp"
#include "many_hands.hpp"
#include "shangyou/climbing/encoding.hpp"
#include "shangyou/guandan/encoding.hpp"
#include "shangyou/shengji/encoding.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

constexpr std::int64_t kMostArrayMoves = 100'000'000;

// (offsets, cards, readings). list(index, cards, readings) writes a row of each for each of the
// count(index) moves of an item.
template <class Count, class List>
py::tuple move_arrays(std::size_t items, py::ssize_t faces, py::ssize_t features, Count count,
                      List list) {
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
  const py::ssize_t moves = offsets.back();
  py::array_t<std::int8_t> cards({moves, faces}), readings({moves, features});
  for (std::size_t index = 0; index < items; ++index) {
    list(index, cards.mutable_data() + offsets[index] * faces,
         readings.mutable_data() + offsets[index] * features);
    poll_now_and_then(index);
  }
  return py::make_tuple(as_array<std::int64_t>(std::move(offsets)), cards, readings);
}

auto cards_in(const auto& move) { return move.cards; }
shengji::Cards cards_in(shengji::Cards move) { return move; }

// The tuple keeps its items alive and unchanged.
template <class B, class C>
py::tuple legal_move_arrays(const Game<B>& game, const py::tuple& positions) {
  using State = typename B::State;
  using View = typename B::View;
  std::vector<std::variant<const State*, const View*>> values;
  values.reserve(positions.size());
  for (const py::handle item : positions) {
    if (const State* state = value_if<State>(item))
      values.emplace_back(state);
    else if (const View* view = value_if<View>(item))
      values.emplace_back(view);
    else
      refuse_type(item, "each position", "a state or a view of one game");
  }
  const auto visit = [&](std::size_t index, auto use) {
    return std::visit([&](const auto* at) { return use(*at); }, values[index]);
  };
  const auto count = [&](const auto& at) -> std::uint64_t {
    if (at.rules != game.rules)
      throw Error("other_game", "the positions must be of one game, not of {expected} and {given}",
                  game_text<B>(game.rules), game_text<B>(at.rules));
    return at.count_moves();
  };
  return move_arrays(
      positions.size(), C::kFaces, 0, [&](std::size_t index) { return visit(index, count); },
      [&](std::size_t index, std::int8_t* row, std::int8_t*) {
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
      })[py::slice(0, 2, 1)];
}

// A move's reading, as in an action's features.
std::array<int, 3> reading_cells(const climbing::Move& move) {
  return {move.is_pass() ? 0 : move.pattern + 1, move.length, move.rank};
}
auto reading_cells(const guandan::Move& move) { return guandan::Encoding::features_of(move); }

bool has_wild_cards(const climbing::Rules& rules) { return rules.wild; }
bool has_wild_cards(const guandan::Rules&) { return true; }

// A row for each move that each(index, visit) lists. None without wild cards, since the cards then
// tell the moves apart.
template <class B, class Each>
py::object readings_of(const Game<B>& game, std::size_t items, Each each) {
  if (!has_wild_cards(game.rules)) return py::none();
  const Poll poll = poll_with_gil();
  std::vector<std::int8_t> cells;
  for (std::size_t index = 0; index < items; ++index, poll())
    each(index, [&](const typename B::Move& move) {
      for (const int cell : reading_cells(move)) cells.push_back(static_cast<std::int8_t>(cell));
      return true;
    });
  return as_array<std::int8_t>(std::move(cells)).attr("reshape")(-1, 3);
}

template <class B>
py::object position_readings(const Game<B>& game, const py::tuple& positions) {
  return readings_of(game, positions.size(),
                     [&](std::size_t index, Visitor<typename B::Move> visit) {
                       if (const auto* state = value_if<typename B::State>(positions[index]))
                         return state->each_move(visit);
                       return positions[index].cast<const typename B::View&>().each_move(visit);
                     });
}

// (offsets, cards, readings)
py::tuple lead_arrays(const Game<Climbing>& game, py::handle given, bool counted,
                      py::handle level) {
  if (!level.is_none())
    throw RulesError("not_for_this_game", "{game} has no level", name_of(game.rules));
  const auto hands = checked_hands(game.rules, given, counted);
  const py::tuple arrays = move_arrays(
      hands.size(), climbing::kRanks, 0,
      [&](std::size_t index) { return count_plays(game.rules, hands[index], {}); },
      [&](std::size_t index, std::int8_t* row, std::int8_t*) {
        each_play(game.rules, hands[index], {}, [&](const climbing::Move& move) {
          climbing::write_counts(move.cards, std::exchange(row, row + climbing::kRanks));
          return true;
        });
      });
  const py::object readings =
      readings_of(game, hands.size(), [&](std::size_t index, climbing::MoveVisitor visit) {
        each_special_play({game.rules, hands[index]}, visit);
      });
  return py::make_tuple(arrays[0], arrays[1], readings);
}

py::tuple guandan_lead_arrays(const Game<Guandan>& game, py::handle given, bool counted,
                              py::handle at_level) {
  const int level = Guandan::as_level(game.rules, at_level);
  const auto from_counts = [](auto copies) {
    Cards hand;
    for (int index = 0; index < guandan::kFaces; ++index) {
      const Faces face = guandan::face_at(index);
      hand += Cards::of(face, checked_copies(copies(index), 2,
                                             [face] { return guandan::to_text(Cards::of(face)); }));
    }
    return hand;
  };
  const auto hands = read_hands(
      given, counted, guandan::kFaces,
      [](py::handle cards) { return Guandan::as_cards(cards, "a hand"); }, from_counts);
  const auto leads = [&](std::size_t index) { return guandan::Plays(hands[index], level); };
  return move_arrays(
      hands.size(), guandan::kFaces, guandan::Encoding::kFeatures,
      [&](std::size_t index) { return leads(index).count(); },
      [&](std::size_t index, std::int8_t* cards, std::int8_t* readings) {
        write_plays(leads(index), cards, readings);
      });
}

// The id of each row of counts, and of readings if there are any.
py::array action_ids(const climbing::Encoding& encoding, const py::array_t<std::int8_t>& cards,
                     const std::optional<py::array_t<std::int8_t>>& readings) {
  const auto counts = cards.unchecked<2>();
  std::vector<std::int32_t> ids(counts.shape(0));
  for (py::ssize_t row = 0; row < counts.shape(0); ++row) {
    climbing::Move move;
    for (int rank = 0; rank < std::min<py::ssize_t>(climbing::kRanks, counts.shape(1)); ++rank)
      move.cards += climbing::only(rank) * (counts(row, rank) & 15);
    if (move.cards) move.pattern = climbing::kSingle;  // any will do, if there is no reading
    if (move.cards && readings) {
      move.pattern = static_cast<climbing::Pattern>((readings->at(row, 0) - 1) & 15);
      move.length = readings->at(row, 1);
      move.rank = readings->at(row, 2);
    }
    ids[row] = encoding.action_of(move);
  }
  return as_array<std::int32_t>(std::move(ids));
}

}  // namespace

void bind_move_arrays(py::module_& module) {
  module.def("legal_move_arrays", &legal_move_arrays<Climbing, climbing::Encoding>);
  module.def("legal_move_arrays", &legal_move_arrays<Shengji, shengji::Encoding>);
  module.def("legal_move_arrays", &legal_move_arrays<Guandan, guandan::Encoding>);
  module.def("position_readings", &position_readings<Climbing>);
  module.def("position_readings", &position_readings<Guandan>);
  module.def("lead_arrays", &lead_arrays);
  module.def("lead_arrays", &guandan_lead_arrays);
  module.def("action_ids", &action_ids);
}

}  // namespace shangyou::bindings
