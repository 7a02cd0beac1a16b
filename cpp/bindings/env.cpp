#include <pybind11/numpy.h>

#include <mutex>

#include "climbing.hpp"
#include "gil.hpp"
#include "shangyou/climbing/encoding.hpp"
#include "shangyou/env/batch_env.hpp"
#include "shangyou/shengji/encoding.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

constexpr std::int64_t kMostTables = 1 << 18;  // a step cannot be cancelled, so it must be short

// BatchEnv that Python threads may share.
template <class C>
class SharedEnv {
 public:
  explicit SharedEnv(BatchEnv<C> tables) : tables_(std::move(tables)) {}

  std::size_t size() const { return tables_.size(); }

  // Calls use(tables) in turn with other threads, and without the GIL.
  template <class Use>
  auto with(Use use) {
    decltype(use(tables_)) result;
    without_gil([&](const Poll&) {
      const std::lock_guard lock(mutex_);
      result = use(tables_);
    });
    return result;
  }

 private:
  BatchEnv<C> tables_;
  std::mutex mutex_;
};

// An array that takes over the memory of `values`.
template <class Item, class Stored>
py::array_t<Item> as_array(std::vector<Stored>&& values, std::size_t rows = 0) {
  std::vector<std::size_t> shape{values.size()};
  if (rows) shape = {rows, values.size() / rows};
  auto owned = std::make_unique<std::vector<Stored>>(std::move(values));
  const py::capsule owner(owned.get(),
                          [](void* held) { delete static_cast<std::vector<Stored>*>(held); });
  return py::array_t<Item>(shape, reinterpret_cast<const Item*>(owned.release()->data()), owner);
}

py::tuple as_arrays(BatchStep step) {
  const std::size_t tables = step.seats.size();
  return py::make_tuple(as_array<std::int8_t>(std::move(step.observations), tables),
                        as_array<std::int8_t>(std::move(step.seats)),
                        as_array<std::int64_t>(std::move(step.rewards), tables),
                        as_array<bool>(std::move(step.done)),
                        as_array<std::int32_t>(std::move(step.actions)),
                        as_array<std::int64_t>(std::move(step.offsets)));
}

climbing::Move as_move(const climbing::View& view, py::handle move) {
  return {Climbing::as_move_cards(move, view, view.hand)};
}

shengji::Move as_move(const shengji::View& view, py::handle move) {
  return Shengji::as_move_cards(view.order, move, view.hand);
}

template <class C>
typename C::PartialMove as_partial_move(const C& encoding, const typename C::Engine::View& view,
                                        py::handle chosen) {
  typename C::PartialMove partial;
  if (take_checked(encoding, view, partial, as_integers(chosen, "chosen")))
    throw Error("the chosen actions make a whole move: play it, and use the next view");
  return partial;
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
             return as_arrays(shared.with(
                 [&](BatchEnv<C>& tables) { return tables.reset(same ? tables.seed() : fresh); }));
           })
      .def("step",
           [](Shared& shared, const py::array_t<std::int64_t, py::array::c_style>& given) {
             // A copy, which no other thread can change once it is checked.
             const std::vector<std::int64_t> actions(given.data(), given.data() + given.size());
             return as_arrays(
                 shared.with([&](BatchEnv<C>& tables) { return tables.step(actions); }));
           })
      .def("state", [](Shared& shared, py::handle table) {
        const auto index = as_bounded(table, "table", 0, shared.size() - 1);
        return shared.with([&](BatchEnv<C>& tables) { return tables.state(index); });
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
               throw IllegalMoveError(concat("seat ", view.seat, " is not to move"));
             return encoding.actions_of(view, as_move(view, move));
           })
      .def("tables", [](std::shared_ptr<C> encoding, py::handle tables, py::handle seed,
                        py::handle threads) {
        const auto count = as_bounded(tables, "tables", 1, kMostTables);
        const Word stream = as_seed(seed);
        const int workers = as_threads(threads);
        std::unique_ptr<SharedEnv<C>> shared;
        without_gil([&](const Poll&) {
          shared = std::make_unique<SharedEnv<C>>(BatchEnv<C>(encoding, count, stream, workers));
        });
        return shared;
      });
  module.def("encoding", [](const Game<B>& game) { return std::make_shared<C>(game.rules); });
}

}  // namespace

void bind_env(py::module_& module) {
  bind_encoding<Climbing, climbing::Encoding>(module, "Climbing");
  bind_encoding<Shengji, shengji::Encoding>(module, "Shengji");
}

}  // namespace shangyou::bindings
