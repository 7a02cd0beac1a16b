// The environments: encodings, and batches of tables.

#include <mutex>

#include "climbing.hpp"
#include "guandan.hpp"
#include "policies.hpp"
#include "shangyou/climbing/encoding.hpp"
#include "shangyou/env/batch_env.hpp"
#include "shangyou/guandan/encoding.hpp"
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

guandan::Move as_move(const guandan::View& view, py::handle move) {
  return Guandan::read_move(view.own_part(), move);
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

}  // namespace

void bind_env(py::module_& module) {
  bind_encoding<Climbing, climbing::Encoding>(module, "Climbing");
  bind_encoding<Shengji, shengji::Encoding>(module, "Shengji");
  bind_encoding<Guandan, guandan::Encoding>(module, "Guandan");
}

}  // namespace shangyou::bindings
