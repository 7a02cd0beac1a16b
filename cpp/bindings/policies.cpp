#include "policies.hpp"

#include <charconv>

#include "climbing.hpp"
#include "guandan.hpp"
#include "opening.hpp"
#include "shangyou/core/cards.hpp"
#include "shengji.hpp"

namespace shangyou::bindings {
namespace {

// Nothing unless it is a whole number from 1 to `most`.
std::optional<int> read_number(std::string_view text, int most) {
  const std::size_t first = std::min(text.find_first_not_of(' '), text.size());
  const std::string_view digits = text.substr(first, text.find_last_not_of(' ') + 1 - first);
  int number = 0;
  const char* end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, number).ptr != end || number < 1 || number > most)
    return std::nullopt;
  return number;
}

// NAME, and then :NUMBER, :FILE or both, as far as the name takes them.
struct PolicyName {
  std::string name;
  std::optional<std::string_view> number{}, path{};

  explicit PolicyName(std::string_view text) : name(fold_name(text.substr(0, text.find(':')))) {
    if (text.find(':') == text.npos) return;
    const std::string_view rest = text.substr(text.find(':') + 1),
                           next = rest.substr(0, rest.find(':'));
    const bool numeric = next.find_first_not_of("0123456789+-., ") == next.npos;
    if (name == "expert" || (name == "search" && !numeric)) {
      path = rest;
    } else if (name == "search" && next.size() < rest.size()) {
      number = next;
      path = rest.substr(next.size() + 1);
    } else {
      number = rest;
    }
  }
};

bool names_random(std::string_view policy) { return fold_name(policy) == "random"; }

// Null for a name with no file. A name may bring its weights, which are then not read again.
template <class B>
std::shared_ptr<const net::Networks> networks_of(py::handle name, const typename B::Rules& rules) {
  const auto path = PolicyName(as_text(name, "a policy")).path;
  if (!path) return nullptr;
  const py::object loaded = py::module_::import("shangyou._runs.weights").attr("loaded")(name);
  const py::bytes bytes = loaded.attr("weights");
  try {
    return std::make_shared<const net::Networks>(load_weights(rules, std::string_view(bytes)));
  } catch (const Error& error) {
    throw Error(error.reason().after("{path!q}: ", *path));
  }
}

template <class B>
Policy<typename B::State> named_policy(py::handle given, const typename B::Rules& rules) {
  using State = typename B::State;
  const std::string_view text = as_text(given, "a policy");
  const auto [name, number, path] = PolicyName(text);
  if (names_random(text)) return {Policy<State>::kRandom};
  if (name == "greedy" && !number) return {Policy<State>::kGreedy};
  if (name == "expert")
    return {.kind = Policy<State>::kExpert, .networks = networks_of<B>(given, rules)};
  if (name == "search") {
    const auto effort = number ? read_number(*number, kMostEffort) : kUsualEffort;
    if (!effort)
      throw Error(
          "bad_effort",
          "the search policy's effort must be a whole number from 1 to {most}, not {value!q}",
          kMostEffort, *number);
    return {.kind = Policy<State>::kSearch,
            .networks = networks_of<B>(given, rules),
            .search = {*effort}};
  }
  if (name == "level") {
    const auto level = read_number(number.value_or(""), kLevels);
    if (!level)
      throw Error("bad_level", "the levels are level:1 to level:{most}, not {value!q}", kLevels,
                  text);
    if (*level == kLevels) return {Policy<State>::kSearch};
    return {.kind = Policy<State>::kLevel, .lapses = B::lapses_of(rules)[*level - 1]};
  }
  throw Error("unknown_policy",
              "there is no policy {policy!q}; the policies are random, greedy, expert, "
              "expert:FILE, search, search:EFFORT, search:FILE and level:1 to level:8",
              text);
}

template <class B>
using Requests = typename Policy<typename B::State>::Requests;

template <class B>
auto read_policy_move(const typename B::View& view, py::handle given) {
  return B::read_move(B::stand_in(view), given);
}
template <class B>
auto read_policy_move(const typename B::State::OpeningView& view, py::handle given) {
  return read_opening_move(view, given);
}

template <class B, class View>
auto read_answer(py::handle given, const View& view, const Asker& asker) {
  decltype(read_policy_move<B>(view, given)) move{};
  try {
    // It may be a generator of cards.
    park_at_exit([&] { move = read_policy_move<B>(view, given); });
  } catch (const std::exception& failure) {
    throw IllegalMoveError(
        asker.blamed(Reason("policy_illegal", "gave no legal move: {}", failure.what())));
  }
  return move;
}

template <class B, class View>
auto ask_one(py::handle function, const View& view, const PolicyContext& context) {
  const GilRetaken retaken;
  const Asker asker{context.unit, context.index, view.seat};
  const py::object copy = py::cast(view, py::return_value_policy::copy);
  return read_answer<B>(asker.call(function, copy), view, asker);
}

// `function` gives a list as long as the one that it takes.
template <class B>
auto ask_all(py::handle function, Requests<B> requests, const char* unit) {
  std::vector<typename B::View> views;
  for (const auto& request : requests) views.push_back(request.view());
  const GilRetaken retaken;
  py::list copies;
  for (const auto& view : views) copies.append(py::cast(view, py::return_value_policy::copy));
  const Returned given =
      Asker{unit, requests[0].index, views[0].seat, views.size()}.call(function, copies);
  std::vector<typename B::State::Move> moves;
  for (std::size_t at = 0; at < views.size(); ++at) {
    const Returned answer([&] { return PySequence_GetItem(given.ptr(), at); });
    moves.push_back(read_answer<B>(answer, views[at], {unit, requests[at].index, views[at].seat}));
  }
  return moves;
}

template <class B>
Policy<typename B::State> function_policy(py::handle given, const typename B::Rules& rules) {
  using State = typename B::State;
  const py::module_ package = py::module_::import("shangyou");
  if (py::isinstance(given, package.attr("ArrayPolicy"))) return array_policy<B>(given, rules);
  const bool opens = py::isinstance(given, package.attr("Opener"));
  const py::object function =
      opens ? given.attr("function") : py::reinterpret_borrow<py::object>(given);
  const bool batched = py::isinstance(function, package.attr("Batched"));
  // Only the caller's thread may call Python. Batches are always asked for there.
  Policy<State> policy{.kind = Policy<State>::kCallback, .needs_one_thread = opens || !batched};
  if (batched) {
    policy.batch = function.attr("size").cast<std::uint64_t>();
    policy.choose_each = [answers = py::object(function.attr("_answers"))](
                             Requests<B> requests, const PolicyContext& context) {
      return ask_all<B>(answers, requests, context.unit);
    };
  } else {
    policy.choose_each = [function](Requests<B> requests, const PolicyContext& context) {
      return std::vector{ask_one<B>(function, requests[0].view(), context)};
    };
  }
  if (opens)
    policy.open = [function](const typename State::OpeningView& view,
                             const PolicyContext& context) {
      if (context.poll) context.poll();
      return ask_one<B>(function, view, context);
    };
  return policy;
}

}  // namespace

Reason Asker::blamed(const Reason& reason) const {
  const std::string others = requests > 1 ? concat(" and ", requests - 1, " more") : "";
  return reason.after("in {} {index}{}, the policy of seat {seat} ", unit, index, others, seat);
}

Returned Asker::call(py::handle function, py::handle argument) const {
  try {
    return call_python(function, argument);
  } catch (py::error_already_set& failure) {
    // Neither Ctrl-C nor cancellation is a fault of the policy.
    if (!failure.matches(PyExc_Exception)) throw;
    heed_cancellation();
    const Returned text([&] { return PyObject_Repr(failure.value().ptr()); });
    const Reason raised("policy_raised", "raised {}", as_text(text, "an error"));
    park_at_exit([&] { raise_from(failure, Error(blamed(raised))); });
    throw py::error_already_set();
  }
}

void bind_policies(py::module_& module) {
  module.def("is_random", [](py::handle name) { return names_random(as_text(name, "a policy")); });
  module.def("weights_path",
             [](py::handle name) { return PolicyName(as_text(name, "a policy")).path; });
  module.attr("LARGEST_WEIGHTS_FILE") = net::kLargestWeightsFile;
}

template <class B>
Policy<typename B::State> as_policy(py::handle given, const typename B::Rules& rules) {
  if (py::isinstance<py::str>(given)) return named_policy<B>(given, rules);
  if (!PyCallable_Check(given.ptr())) refuse_type(given, "a policy", "a name or a function");
  return function_policy<B>(given, rules);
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
template std::vector<Policy<Climbing::State>> as_policies<Climbing>(py::handle,
                                                                    const Climbing::Rules&);
template Policy<Shengji::State> as_policy<Shengji>(py::handle, const Shengji::Rules&);
template std::vector<Policy<Shengji::State>> as_policies<Shengji>(py::handle,
                                                                  const Shengji::Rules&);
template Policy<Guandan::State> as_policy<Guandan>(py::handle, const Guandan::Rules&);
template std::vector<Policy<Guandan::State>> as_policies<Guandan>(py::handle,
                                                                  const Guandan::Rules&);

}  // namespace shangyou::bindings
