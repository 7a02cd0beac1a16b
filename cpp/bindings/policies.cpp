#include "policies.hpp"

#include <charconv>

#include "climbing.hpp"
#include "gil.hpp"
#include "shangyou/climbing/bots/search.hpp"
#include "shangyou/core/cards.hpp"
#include "shangyou/shengji/bots/search.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

int read_effort(std::string_view text) {
  const std::size_t first = std::min(text.find_first_not_of(' '), text.size());
  const std::string_view digits = text.substr(first, text.find_last_not_of(' ') + 1 - first);
  int effort = 0;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, effort).ptr != end || effort < 1 || effort > kMostEffort)
    throw Error(concat("the search policy's effort must be a whole number from 1 to ", kMostEffort,
                       ", not ", quote(text)));
  return effort;
}

template <class B>
std::shared_ptr<const net::Networks> read_networks(const typename B::Rules& rules,
                                                   std::string_view path) {
  const py::object read = py::module_::import("shangyou._files").attr("first_bytes");
  const py::bytes bytes = read(path, net::kLargestWeightsFile);
  try {
    return std::make_shared<const net::Networks>(load_weights(rules, std::string_view(bytes)));
  } catch (const Error& error) {
    throw Error(concat(quote(path), ": ", error.what()));
  }
}

template <class B>
Policy<typename B::State> named_policy(std::string_view text, const typename B::Rules& rules) {
  using State = typename B::State;
  const std::size_t colon = text.find(':');
  const bool bare = colon == text.npos;
  const std::string name = fold_name(text.substr(0, colon));
  if (names_random(text)) return {Policy<State>::kRandom};
  if (bare && name == "greedy") return {Policy<State>::kGreedy};
  if (name == "expert")
    return {.kind = Policy<State>::kExpert,
            .networks = bare ? nullptr : read_networks<B>(rules, text.substr(colon + 1))};
  if (name != "search")
    throw Error(
        concat("there is no policy ", quote(text),
               "; the policies are random, greedy, expert, expert:FILE, search and search:EFFORT"));
  const int effort = bare ? kUsualEffort : read_effort(text.substr(colon + 1));
  return {Policy<State>::kFunction, [effort](const State& state, Word seed, const Occasion& at) {
            return search_move(typename B::View(state, state.turn()), effort, seed, at.poll);
          }};
}

std::string blame(const Occasion& at, int seat, const char* deed, std::string_view detail) {
  return concat("in ", at.unit, ' ', at.index, ", the policy of seat ", seat, deed, detail);
}

Returned call_policy(py::handle function, py::handle view, const Occasion& at, int seat) {
  try {
    return call_python(function, view);
  } catch (py::error_already_set& failure) {
    // Neither Ctrl-C nor cancellation is a fault of the policy.
    if (!failure.matches(PyExc_Exception)) throw;
    heed_cancellation();
    const Returned text([&] { return PyObject_Repr(failure.value().ptr()); });
    const std::string message = blame(at, seat, " raised ", as_text(text, "an error"));
    const Returned core([] { return PyImport_ImportModule("shangyou._core"); });
    const py::object kind = core.attr("Error");
    park_at_exit([&] { py::raise_from(failure, kind.ptr(), message.c_str()); });
    throw py::error_already_set();
  }
}

template <class B>
auto ask(py::handle function, const typename B::State& state, const Occasion& at) {
  const GilRetaken retaken;
  const py::object view = py::cast(typename B::View(state, state.turn()));
  const Returned given = call_policy(function, view, at, state.turn());
  typename B::State::Move move;
  try {
    park_at_exit([&] { move = B::read_move(state, given); });  // it may be a generator of cards
  } catch (const std::exception& failure) {
    throw IllegalMoveError(blame(at, state.turn(), " gave no legal move: ", failure.what()));
  }
  return move;
}

}  // namespace

bool names_random(std::string_view policy) { return fold_name(policy) == "random"; }

template <class B>
Policy<typename B::State> as_policy(py::handle given, const typename B::Rules& rules) {
  using State = typename B::State;
  if (py::isinstance<py::str>(given)) return named_policy<B>(as_text(given, "a policy"), rules);
  if (!PyCallable_Check(given.ptr())) refuse_type(given, "a policy", "a name or a function");
  const auto function = py::reinterpret_borrow<py::object>(given);
  // One thread, so that a function that remembers things sees each deal whole and in order.
  return {Policy<State>::kFunction,
          [function](const State& state, Word, const Occasion& at) {
            return ask<B>(function, state, at);
          },
          true};
}

template <class B>
std::vector<Policy<typename B::State>> as_policies(py::handle given,
                                                   const typename B::Rules& rules) {
  std::vector<Policy<typename B::State>> policies;
  for (const py::object& item : as_items(given, "policies"))
    policies.push_back(as_policy<B>(item, rules));
  if (policies.size() != rules.players)
    throw Error(concat("policies must be one name, or one for each of the ", +rules.players,
                       " seats, not ", policies.size()));
  return policies;
}

template Policy<Climbing::State> as_policy<Climbing>(py::handle, const Climbing::Rules&);
template Policy<Shengji::State> as_policy<Shengji>(py::handle, const Shengji::Rules&);
template std::vector<Policy<Climbing::State>> as_policies<Climbing>(py::handle,
                                                                    const Climbing::Rules&);
template std::vector<Policy<Shengji::State>> as_policies<Shengji>(py::handle,
                                                                  const Shengji::Rules&);

}  // namespace shangyou::bindings
