#include "policies.hpp"

#include <charconv>

#include "climbing.hpp"
#include "errors.hpp"
#include "gil.hpp"
#include "shangyou/core/cards.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

int read_effort(std::string_view text) {
  const std::size_t first = std::min(text.find_first_not_of(' '), text.size());
  const std::string_view digits = text.substr(first, text.find_last_not_of(' ') + 1 - first);
  int effort = 0;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, effort).ptr != end || effort < 1 || effort > kMostEffort)
    throw Error("bad_effort",
                "the search policy's effort must be a whole number from 1 to {most}, not {value!q}",
                kMostEffort, text);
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
    throw Error(error.reason().after("{path!q}: ", path));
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
    throw Error("unknown_policy",
                "there is no policy {policy!q}; the policies are random, greedy, expert, "
                "expert:FILE, search and search:EFFORT",
                text);
  const int effort = bare ? kUsualEffort : read_effort(text.substr(colon + 1));
  return {.kind = Policy<State>::kSearch, .search = {effort}};
}

template <class View>
Reason blamed(const Reason& reason, std::span<const Request<View>> requests, const char* unit) {
  const std::string others =
      requests.size() > 1 ? concat(" and ", requests.size() - 1, " more") : "";
  return reason.after("in {} {index}{}, the policy of seat {seat} ", unit, requests[0].index,
                      others, requests[0].view.seat);
}

template <class View>
Returned call_policy(py::handle function, py::handle argument,
                     std::span<const Request<View>> requests, const char* unit) {
  try {
    return call_python(function, argument);
  } catch (py::error_already_set& failure) {
    // Neither Ctrl-C nor cancellation is a fault of the policy.
    if (!failure.matches(PyExc_Exception)) throw;
    heed_cancellation();
    const Returned text([&] { return PyObject_Repr(failure.value().ptr()); });
    const Reason raised("policy_raised", "raised {}", as_text(text, "an error"));
    park_at_exit([&] { raise_from(failure, Error(blamed(raised, requests, unit))); });
    throw py::error_already_set();
  }
}

template <class B>
using Requests = typename Policy<typename B::State>::Requests;

template <class B>
auto read_answer(py::handle given, Requests<B> request, const char* unit) {
  typename B::State::Move move;
  try {
    const auto state = B::stand_in(request[0].view);
    park_at_exit([&] { move = B::read_move(state, given); });  // it may be a generator of cards
  } catch (const std::exception& failure) {
    throw IllegalMoveError(
        blamed(Reason("policy_illegal", "gave no legal move: {}", failure.what()), request, unit));
  }
  return move;
}

template <class B>
auto ask_one(py::handle function, Requests<B> requests, const char* unit) {
  const GilRetaken retaken;
  const py::object view = py::cast(requests[0].view, py::return_value_policy::copy);
  return std::vector{read_answer<B>(call_policy(function, view, requests, unit), requests, unit)};
}

// `function` gives a list as long as the one that it takes.
template <class B>
auto ask_all(py::handle function, Requests<B> requests, const char* unit) {
  const GilRetaken retaken;
  py::list views;
  for (const auto& request : requests)
    views.append(py::cast(request.view, py::return_value_policy::copy));
  const Returned given = call_policy(function, views, requests, unit);
  std::vector<typename B::State::Move> moves;
  for (std::size_t index = 0; index < requests.size(); ++index) {
    const Returned answer([&] { return PySequence_GetItem(given.ptr(), index); });
    moves.push_back(read_answer<B>(answer, requests.subspan(index, 1), unit));
  }
  return moves;
}

}  // namespace

bool names_random(std::string_view policy) { return fold_name(policy) == "random"; }

template <class B>
Policy<typename B::State> as_policy(py::handle given, const typename B::Rules& rules) {
  using State = typename B::State;
  if (py::isinstance<py::str>(given)) return named_policy<B>(as_text(given, "a policy"), rules);
  if (!PyCallable_Check(given.ptr())) refuse_type(given, "a policy", "a name or a function");
  const bool batched = py::isinstance(given, py::module_::import("shangyou").attr("Batched"));
  const py::object function =
      batched ? given.attr("_answers") : py::reinterpret_borrow<py::object>(given);
  // One thread, so that a function that remembers things sees each deal in order.
  return {.kind = Policy<State>::kViews,
          .needs_one_thread = true,
          .choose_each =
              [function, batched](Requests<B> requests, const char* unit) {
                return batched ? ask_all<B>(function, requests, unit)
                               : ask_one<B>(function, requests, unit);
              },
          .batch = batched ? given.attr("size").cast<std::uint64_t>() : 0};
}

template <class B>
std::vector<Policy<typename B::State>> as_policies(py::handle given,
                                                   const typename B::Rules& rules) {
  std::vector<Policy<typename B::State>> policies;
  for (const py::object& item : as_items(given, "policies"))
    policies.push_back(as_policy<B>(item, rules));
  if (policies.size() != rules.players)
    throw Error("one_for_each_seat",
                "{argument} must be one name, or one for each of the {players} seats, not {given}",
                "policies", rules.players, policies.size());
  return policies;
}

template Policy<Climbing::State> as_policy<Climbing>(py::handle, const Climbing::Rules&);
template Policy<Shengji::State> as_policy<Shengji>(py::handle, const Shengji::Rules&);
template std::vector<Policy<Climbing::State>> as_policies<Climbing>(py::handle,
                                                                    const Climbing::Rules&);
template std::vector<Policy<Shengji::State>> as_policies<Shengji>(py::handle,
                                                                  const Shengji::Rules&);

}  // namespace shangyou::bindings
