#include "shangyou/shengji/simulation.hpp"

#include <mutex>
#include <utility>

#include "shangyou/core/errors.hpp"

namespace shangyou::shengji {
namespace {

// Only the "power" multiplier on a last tractor of some two dozen cards can fail this.
std::int32_t as_cell(Points points) {
  if (!std::in_range<std::int32_t>(points))
    throw Error(concat("a round of ", points, " points is more than a simulation can record"));
  return static_cast<std::int32_t>(points);
}

std::int32_t level_change(const Rules& rules, Points points) {
  return as_cell(round_result(rules.decks, points).level_change());
}

// A match for `play_in_lockstep`, which keeps its rounds' totals.
struct MatchUnderWay {
  std::uint64_t index;
  Match match;
  std::vector<Points> totals{};

  bool is_over() const { return match.is_over(); }
  int turn() const { return match.turn(); }
  std::optional<Request<View>> request() const {
    if (match.is_opening()) return std::nullopt;
    return {{match.view(turn()), index}};
  }
  void step(const Policy<State>& policy, const Poll& poll) {
    if (answer(match.choice(policy, poll)) && poll) poll();
  }
  // True if that ends a round.
  bool answer(Move move) {
    match.play(move);
    if (match.rounds() == std::ssize(totals)) return false;
    totals.push_back(match.last_round()->points);
    return true;
  }
};

}  // namespace

std::vector<Column> round_columns(const Rules& rules) {
  return {{"points"}, {"length"}, {"dealer"}, {"level_change"}, {"payoffs", rules.players}};
}

void report_round(const State& state, int length, std::int32_t* row) {
  const RoundResult result = round_result(state.rules.decks, state.points);
  *row++ = as_cell(state.points);
  *row++ = length;
  *row++ = state.dealer;
  *row++ = as_cell(result.level_change());
  for (int seat = 0; seat < state.players(); ++seat)
    *row++ = as_cell(result.payoff(!state.attacks(seat)));
}

std::vector<Column> match_columns() { return {{"winner"}, {"rounds"}, {"length"}}; }

std::vector<Tally> simulate_matches(const Rules& rules, Policies<State> policies,
                                    std::uint64_t seed, Run& run, RoundTallies& rounds,
                                    const Poll& poll) {
  std::mutex rounds_mutex;
  const auto start = [&](std::uint64_t index, const Poll&) {
    return MatchUnderWay{index,
                         Match(rules, seed, index, memory_needs<Match::Memory::Needs>(policies))};
  };
  const auto report = [&](const MatchUnderWay& played, std::int32_t* row) {
    *row++ = played.match.score().defenders();
    *row++ = played.match.rounds();
    *row++ = played.match.length();
    const std::lock_guard lock(rounds_mutex);
    for (const Points total : played.totals) {
      rounds.points.add(as_cell(total));
      rounds.level_change.add(level_change(rules, total));
    }
  };
  run.columns = match_columns();
  if (lockstep_size(policies))
    return perform_in_lockstep(run, policies, "match", poll, start, report);
  return run.perform(fit(run, policies, 4), poll,
                     [&](std::uint64_t index, std::int32_t* row, const Poll& own_poll) {
                       MatchUnderWay played = start(index, own_poll);
                       while (!played.is_over()) played.step(policies[played.turn()], own_poll);
                       report(played, row);
                     });
}

}  // namespace shangyou::shengji
