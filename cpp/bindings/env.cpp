// The environments: encodings, and batches of tables.

#include <cmath>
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
constexpr std::int64_t kMostRecent = MemoryNeeds::kMostTracked;
constexpr std::size_t kMostStarts = 1'000'000;

// BatchEnv that Python threads may share. It is made and destroyed with the GIL, for its bots'
// sake.
template <class C>
class SharedEnv {
 public:
  using Bots = std::vector<Policy<typename C::Engine::State>>;

  SharedEnv(std::shared_ptr<const C> encoding, std::size_t count, int threads,
            TableOptions<typename C::Engine> options, Bots bots)
      : bots_(std::move(bots)) {
    options.bots = bots_;
    tables_.emplace(std::move(encoding), count, threads, std::move(options));
  }

  std::size_t size() const { return tables_->size(); }

  // Calls use(tables, poll) in turn with other threads, and without the GIL.
  template <class Use>
  auto with(Use use) {
    if (user_ == std::this_thread::get_id())
      throw Error("bad_argument", "one of the {argument} used the tables that it plays at", "bots");
    decltype(use(*tables_, Poll())) result;
    without_gil([&](const Poll& poll) {
      const std::lock_guard lock(mutex_);
      const Using in_use(user_);
      result = use(*tables_, poll);
    });
    return result;
  }

 private:
  struct Using {
    explicit Using(std::atomic<std::thread::id>& slot) : user(slot) {
      user = std::this_thread::get_id();
    }
    ~Using() { user = std::thread::id(); }

    std::atomic<std::thread::id>& user;
  };

  Bots bots_;
  std::optional<BatchEnv<C>> tables_;
  std::mutex mutex_;
  std::atomic<std::thread::id> user_;
};

// An extra that was not asked for is None.
py::tuple as_arrays(BatchStep step) {
  const std::size_t tables = step.seats.size();
  const auto extra = []<class Number>(Unwritten<Number>& numbers, std::size_t rows) {
    return numbers.size() ? py::object(as_array<Number>(std::move(numbers), rows)) : py::none();
  };
  return py::make_tuple(
      as_array<std::int8_t>(std::move(step.observations), tables),
      as_array<std::int8_t>(std::move(step.seats)),
      as_array<std::int64_t>(std::move(step.rewards), tables), as_array<bool>(std::move(step.done)),
      as_array<std::int32_t>(std::move(step.actions)),
      as_array<std::int64_t>(std::move(step.offsets)), extra(step.played, tables),
      extra(step.recent, tables), extra(step.hands, tables), extra(step.scores, 0));
}

using Actions = py::array_t<std::int64_t, py::array::c_style>;

// A copy, which no other thread can change once it is checked.
std::vector<std::int64_t> copy_of(const Actions& actions) {
  return {actions.data(), actions.data() + actions.size()};
}

// From a tuple of played, recent, hands and scores.
template <class B>
StepExtras as_extras(const typename B::Rules& rules, const py::tuple& given) {
  const bool scores = !given[3].is_none();
  return {.played = given[0].cast<bool>(),
          .hands = given[2].cast<bool>(),
          .scores = scores,
          .recent = static_cast<int>(as_bounded(given[1], "recent", 0, kMostRecent)),
          .networks = scores ? as_scorer<B>(given[3], rules, "scores").networks : nullptr};
}

// The action with the highest score at each table. NaN is never the highest, and the first of
// equals is.
py::array best_actions(const py::array_t<std::int32_t>& actions,
                       const py::array_t<std::int64_t>& offsets,
                       const py::array_t<double>& scores) {
  const auto action = actions.unchecked<1>();
  const auto offset = offsets.unchecked<1>();
  const auto score = scores.unchecked<1>();
  std::vector<std::int64_t> chosen;
  for (py::ssize_t table = 0; table + 1 < offset.size(); ++table) {
    std::int64_t best = offset(table);
    const std::int64_t end = offset(table + 1);
    if (best < 0 || best >= end || end > std::min(action.size(), score.size()))
      throw Error("bad_argument", "the {argument} do not fit the actions", "offsets");
    for (std::int64_t at = best + 1; at < end; ++at)
      if (score(at) > score(best) || std::isnan(score(best))) best = at;
    chosen.push_back(action(best));
  }
  return as_array<std::int64_t>(std::move(chosen));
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

// From a policy or None for each seat. It sets the options' learners.
template <class B, class E>
auto as_bots(const typename B::Rules& rules, py::handle names, TableOptions<E>& options) {
  std::vector<Policy<typename B::State>> bots;
  if (names.is_none()) return bots;
  const auto given = as_items(names, "bots");
  if (given.size() != rules.players)
    throw Error("one_for_each_seat",
                "{argument} must be a policy or None for each of the {players} seats, not {given}",
                "bots", rules.players, given.size());
  options.learners = 0;
  for (const py::object& name : given) {
    options.learners |= name.is_none() << bots.size();
    bots.push_back(name.is_none() ? Policy<typename B::State>() : as_policy<B>(name, rules));
  }
  if (!options.learners)
    throw Error("bad_argument", "{argument} must leave a seat to the learner, as None", "bots");
  return bots;
}

template <class B, class C>
auto make_tables(std::shared_ptr<C> encoding, py::handle tables, py::handle seed,
                 py::handle threads, py::handle starts, py::handle names, const py::tuple& extras) {
  const auto count = as_bounded(tables, "tables", 1, kMostTables);
  const Word stream = as_seed(seed);
  const int workers = as_threads(threads);
  TableOptions<typename C::Engine> options{
      .sources = as_sources<B, typename C::Engine>(encoding->rules(), starts),
      .extras = as_extras<B>(encoding->rules(), extras)};
  auto bots = as_bots<B>(encoding->rules(), names, options);
  auto shared =
      std::make_unique<SharedEnv<C>>(encoding, count, workers, std::move(options), std::move(bots));
  shared->with([&](BatchEnv<C>& made, const Poll& poll) { return made.reset(stream, poll); });
  return shared;
}

// The played cards and the recent moves, as tables show them.
template <class C>
py::tuple past_of(const C&, const typename C::Engine::View& view, py::handle recent) {
  const int count = static_cast<int>(as_bounded(recent, "recent", 0, kMostRecent));
  std::vector<std::int8_t> played(view.players() * C::kFaces),
      moves(count * (C::kFaces + view.players()));
  const MemoryOf<typename C::Engine> memory(view, view.history);
  write_played<C>(view, memory.tracks, played.data());
  write_recent<C>(view, memory.tracks, count, moves.data());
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
           [](Shared& shared, const Actions& given) {
             const auto actions = copy_of(given);
             return as_arrays(shared.with([&](BatchEnv<C>& tables, const Poll& poll) {
               return tables.step(actions, poll);
             }));
           })
      .def("state", [](Shared& shared, py::handle table) {
        const auto index = as_bounded(table, "table", 0, shared.size() - 1);
        return shared.with([&](BatchEnv<C>& tables, const Poll&) { return tables.state(index); });
      });
}

template <class B>
void bind_encoding(py::module_& module, const std::string& prefix) {
  using C = typename B::Encoding;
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
  module.def("encoding", [](const Game<B>& game, bool openings) {
    return std::make_shared<C>(game.rules, openings);
  });
}

}  // namespace

template <class B>
Policy<typename B::State> array_policy(py::handle given, const typename B::Rules& rules) {
  using State = typename B::State;
  using C = typename B::Encoding;
  const py::tuple parts = given.attr("_parts")(Game<B>{rules});
  const auto ask = [function = py::object(parts[2])](BatchStep step, const PolicyContext& context,
                                                     int seat) {
    const GilRetaken retaken;
    const Asker asker{context.unit, context.index, seat, step.seats.size()};
    return copy_of(asker.call(function, as_arrays(std::move(step))).cast<Actions>());
  };
  const auto chooser = std::make_shared<const ArrayChooser<C>>(
      ArrayChooser<C>{parts[0].cast<std::shared_ptr<C>>(), as_extras<B>(rules, parts[1]), ask});
  Policy<State> policy{.kind = Policy<State>::kCallback,
                       .choose_each = std::bind_front(&ArrayChooser<C>::choose_each, chooser),
                       .batch = given.attr("size").cast<std::uint64_t>(),
                       .needs_one_thread = chooser->encoding->opening.has_value(),
                       .reads = chooser->extras.needs()};
  if (chooser->encoding->opening) policy.open = std::bind_front(&ArrayChooser<C>::open, chooser);
  return policy;
}

template Policy<Climbing::State> array_policy<Climbing>(py::handle, const Climbing::Rules&);
template Policy<Shengji::State> array_policy<Shengji>(py::handle, const Shengji::Rules&);
template Policy<Guandan::State> array_policy<Guandan>(py::handle, const Guandan::Rules&);

void bind_env(py::module_& module) {
  module.def("best_actions", &best_actions);
  bind_encoding<Climbing>(module, "Climbing");
  bind_encoding<Shengji>(module, "Shengji");
  bind_encoding<Guandan>(module, "Guandan");
}

}  // namespace shangyou::bindings
