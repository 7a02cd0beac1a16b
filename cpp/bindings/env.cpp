// The environments: encodings, batches of tables, and moves as arrays.

#include <mutex>
#include <variant>

#include "climbing.hpp"
#include "policies.hpp"
#include "shangyou/climbing/encoding.hpp"
#include "shangyou/env/batch_env.hpp"
#include "shangyou/shengji/encoding.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

constexpr std::int64_t kMostTables =
    1 << 18;  // a plain step cannot be cancelled, so it must be short
constexpr std::int64_t kMostRecent = 256;
constexpr std::size_t kMostStarts = 1'000'000;

// BatchEnv that Python threads may share.
template <class C>
class SharedEnv {
 public:
  explicit SharedEnv(BatchEnv<C> tables) : tables_(std::move(tables)) {}

  std::size_t size() const { return tables_.size(); }

  // Calls use(tables, poll) in turn with other threads, and without the GIL.
  template <class Use>
  auto with(Use use) {
    decltype(use(tables_, Poll())) result;
    without_gil([&](const Poll& poll) {
      const std::lock_guard lock(mutex_);
      result = use(tables_, poll);
    });
    return result;
  }

 private:
  BatchEnv<C> tables_;
  std::mutex mutex_;
};

py::tuple as_arrays(BatchStep step) {
  const std::size_t tables = step.seats.size();
  return py::make_tuple(as_array<std::int8_t>(std::move(step.observations), tables),
                        as_array<std::int8_t>(std::move(step.seats)),
                        as_array<std::int64_t>(std::move(step.rewards), tables),
                        as_array<bool>(std::move(step.done)),
                        as_array<std::int32_t>(std::move(step.actions)),
                        as_array<std::int64_t>(std::move(step.offsets)),
                        as_array<std::int8_t>(std::move(step.played), tables),
                        as_array<std::int8_t>(std::move(step.recent), tables),
                        as_array<std::int8_t>(std::move(step.hands), tables));
}

climbing::Move as_move(const climbing::View& view, py::handle move) {
  return Climbing::read_move(Climbing::stand_in(view), move);
}

shengji::Move as_move(const shengji::View& view, py::handle move) {
  return Shengji::as_move_cards(view.order, move, view.hand);
}

template <class C>
typename C::PartialMove as_partial_move(const C& encoding, const typename C::Engine::View& view,
                                        py::handle chosen) {
  typename C::PartialMove partial;
  if (take_checked(encoding, view, partial, as_integers(chosen, "chosen")))
    throw Error("move_complete",
                "the chosen actions make a whole move: play it, and use the next view");
  return partial;
}

// Each owns its constraints or its state.
template <class B, class E>
std::vector<Source<E>> as_sources(const typename E::Rules& rules, py::handle starts) {
  std::vector<Source<E>> sources;
  for (const py::object& start : as_items(starts, "the starts", kMostStarts)) {
    sources.push_back({rules});
    if (py::isinstance<Deals<B>>(start))
      sources.back().draw = start.cast<Deals<B>>();
    else if (py::isinstance<typename E::State>(start))
      sources.back().draw = [state = start.cast<typename E::State>()](Random&, const Poll&) {
        return state;
      };
  }
  return sources;
}

// A name or None for each seat.
template <class B>
auto as_bots(const typename B::Rules& rules, py::handle names) {
  std::vector<std::optional<Policy<typename B::State>>> bots;
  for (const py::object& name : as_items(names, "bots")) {
    if (!name.is_none() && !py::isinstance<py::str>(name))
      refuse_type(name, "a bot", "a policy's name or None");
    bots.push_back(name.is_none() ? std::nullopt : std::optional(as_policy<B>(name, rules)));
  }
  if (bots.size() != rules.players)
    throw Error("one_for_each_seat",
                "{argument} must be a name or None for each of the {players} seats, not {given}",
                "bots", rules.players, bots.size());
  if (std::ranges::all_of(bots, [](const auto& bot) { return bot.has_value(); }))
    throw Error("bad_argument", "{argument} must leave a seat to the learner, as None", "bots");
  return bots;
}

template <class B, class C>
auto make_tables(std::shared_ptr<C> encoding, py::handle tables, py::handle seed,
                 py::handle threads, py::handle starts, py::handle bots, bool played,
                 py::handle recent, bool hands) {
  const auto count = as_bounded(tables, "tables", 1, kMostTables);
  const Word stream = as_seed(seed);
  const int workers = as_threads(threads);
  TableOptions<typename C::Engine> options{
      .sources = as_sources<B, typename C::Engine>(encoding->rules(), starts),
      .played = played,
      .hands = hands,
      .recent = static_cast<int>(as_bounded(recent, "recent", 0, kMostRecent))};
  if (!bots.is_none()) options.bots = as_bots<B>(encoding->rules(), bots);
  std::unique_ptr<SharedEnv<C>> shared;
  without_gil([&](const Poll& poll) {
    shared = std::make_unique<SharedEnv<C>>(
        BatchEnv<C>(encoding, count, stream, workers, std::move(options), poll));
  });
  return shared;
}

// The played cards and the recent moves, as tables show them.
template <class C>
py::tuple past_of(const C&, const typename C::Engine::View& view, py::handle recent) {
  const int count = static_cast<int>(as_bounded(recent, "recent", 0, kMostRecent));
  std::vector<std::int8_t> played(view.players() * C::kFaces),
      moves(count * (C::kFaces + view.players()));
  const Past<C> past(view);
  past.write_played(view, played.data());
  past.write_recent(view, count, moves.data());
  return py::make_tuple(as_array<std::int8_t>(std::move(played)),
                        as_array<std::int8_t>(std::move(moves)));
}

template <class C>
void bind_shared_tables(py::module_& module, const std::string& prefix) {
  using Shared = SharedEnv<C>;
  py::class_<Shared>(module, (prefix + "Tables").c_str(), not_instantiable())
      .def("__len__", &Shared::size)
      .def("reset",
           [](Shared& shared, py::handle seed) {
             const bool same = seed.is_none();
             const Word fresh = same ? 0 : as_seed(seed);
             return as_arrays(shared.with([&](BatchEnv<C>& tables, const Poll& poll) {
               return tables.reset(same ? tables.seed() : fresh, poll);
             }));
           })
      .def("step",
           [](Shared& shared, const py::array_t<std::int64_t, py::array::c_style>& given) {
             // A copy, which no other thread can change once it is checked.
             const std::vector<std::int64_t> actions(given.data(), given.data() + given.size());
             return as_arrays(shared.with([&](BatchEnv<C>& tables, const Poll& poll) {
               return tables.step(actions, poll);
             }));
           })
      .def("state", [](Shared& shared, py::handle table) {
        const auto index = as_bounded(table, "table", 0, shared.size() - 1);
        return shared.with([&](BatchEnv<C>& tables, const Poll&) { return tables.state(index); });
      });
}

template <class B, class C>
void bind_encoding(py::module_& module, const std::string& prefix) {
  using View = typename B::View;
  bind_shared_tables<C>(module, prefix);
  py::class_<C, std::shared_ptr<C>>(module, (prefix + "Encoding").c_str(), not_instantiable())
      .def_property_readonly("action_count", &C::action_count)
      .def_property_readonly("observation_size", &observation_size<C>)
      .def("layout",
           [](const C& encoding) {
             py::dict slices;
             int start = 0;
             for (const auto [name, width] : layout_of(encoding)) {
               slices[name] = py::slice(start, start + width, std::nullopt);
               start += width;
             }
             return slices;
           })
      .def("features",
           [](const C& encoding) {
             py::array_t<std::int8_t> rows({encoding.action_count(), C::kFeatures});
             std::int8_t* row = rows.mutable_data();
             for (int action = 0; action < encoding.action_count(); ++action, row += C::kFeatures)
               encoding.write_features(action, row);
             return rows;
           })
      .def("observe",
           [](const C& encoding, const View& view, py::handle chosen) {
             std::vector<std::int8_t> row(observation_size(encoding));
             observe(encoding, view, as_partial_move(encoding, view, chosen), row.data());
             return as_array<std::int8_t>(std::move(row));
           })
      .def("mask",
           [](const C& encoding, const View& view, py::handle chosen) {
             std::vector<std::uint8_t> mask(encoding.action_count());
             encoding.each_action(view, as_partial_move(encoding, view, chosen),
                                  [&](int action) { mask[action] = true; });
             return as_array<bool>(std::move(mask));
           })
      .def("move",
           [](const C& encoding, const View& view, py::handle actions) -> py::object {
             typename C::PartialMove partial;
             const auto move =
                 take_checked(encoding, view, partial, as_integers(actions, "actions"));
             if (!move) return py::none();
             return B::wrap_move(view, *move);
           })
      .def("actions",
           [](const C& encoding, const View& view, py::handle move) {
             if (!view.to_move())
               throw IllegalMoveError(
                   view.is_over() ? Reason("game_over", "seat {} is not to move", view.seat)
                                  : Reason("not_your_turn", "seat {seat} is not to move", view.seat)
                                        .with("turn", view.turn()));
             return encoding.actions_of(view, as_move(view, move));
           })
      .def_property_readonly("faces", [](const C&) { return C::kFaces; })
      .def("past", &past_of<C>)
      .def("tables", &make_tables<B, C>);
  module.def("encoding", [](const Game<B>& game) { return std::make_shared<C>(game.rules); });
}

// The moves of many positions or hands, end to end in arrays.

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

// A row (pattern, length, rank) for each move that each(index, visit) lists, as in an action's
// features. None without wild cards, since the cards then tell the moves apart.
template <class Each>
py::object readings_of(const climbing::Rules& rules, std::size_t items, Each each) {
  if (!rules.wild) return py::none();
  const Poll poll = poll_with_gil();
  std::vector<std::int8_t> cells;
  for (std::size_t index = 0; index < items; ++index, poll())
    each(index, [&](const climbing::Move& move) {
      for (const int cell : {move.is_pass() ? 0 : move.pattern + 1, +move.length, +move.rank})
        cells.push_back(static_cast<std::int8_t>(cell));
      return true;
    });
  return as_array<std::int8_t>(std::move(cells)).attr("reshape")(-1, 3);
}

py::object position_readings(const Game<Climbing>& game, const py::tuple& positions) {
  return readings_of(game.rules, positions.size(),
                     [&](std::size_t index, climbing::MoveVisitor visit) {
                       if (const auto* state = value_if<climbing::State>(positions[index]))
                         return state->each_move(visit);
                       return positions[index].cast<const climbing::View&>().each_move(visit);
                     });
}

// (offsets, cards, readings)
py::tuple lead_arrays(const Game<Climbing>& game, py::handle given, bool counted) {
  const auto hands = checked_hands(game.rules, given, counted);
  const py::tuple arrays = move_arrays(
      hands.size(), climbing::kRanks,
      [&](std::size_t index) { return count_plays(game.rules, hands[index], {}); },
      [&](std::size_t index, std::int8_t* row) {
        each_play(game.rules, hands[index], {}, [&](const climbing::Move& move) {
          climbing::write_counts(move.cards, std::exchange(row, row + climbing::kRanks));
          return true;
        });
      });
  const py::object readings =
      readings_of(game.rules, hands.size(), [&](std::size_t index, climbing::MoveVisitor visit) {
        each_special_play({game.rules, hands[index]}, visit);
      });
  return py::make_tuple(arrays[0], arrays[1], readings);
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

void bind_env(py::module_& module) {
  bind_encoding<Climbing, climbing::Encoding>(module, "Climbing");
  bind_encoding<Shengji, shengji::Encoding>(module, "Shengji");
  module.def("legal_move_arrays", &legal_move_arrays<Climbing, climbing::Encoding>);
  module.def("legal_move_arrays", &legal_move_arrays<Shengji, shengji::Encoding>);
  module.def("position_readings", &position_readings);
  module.def("lead_arrays", &lead_arrays);
  module.def("action_ids", &action_ids);
}

}  // namespace shangyou::bindings
