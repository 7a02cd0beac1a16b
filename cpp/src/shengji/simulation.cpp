#include "shangyou/shengji/simulation.hpp"

#include <mutex>
#include <utility>

#include "shangyou/core/errors.hpp"

namespace shangyou::shengji {
namespace {

// Only the "power" multiplier on a last tractor of some two dozen cards can fail this.
std::int32_t as_cell(Points points) {
  if (!std::in_range<std::int32_t>(points))
    throw Error(
        Reason("too_large", "a round of {} points is more than a simulation can record", points)
            .with("argument", "points")
            .with("most", INT32_MAX));
  return static_cast<std::int32_t>(points);
}

std::int32_t level_change(const Rules& rules, Points points) {
  return as_cell(round_result(rules.decks, points).level_change());
}

}  // namespace

std::vector<Column> round_columns(const Rules& rules) {
  std::vector<Column> columns{
      {"points"}, {"length"}, {"dealer"}, {"level_change"}, {"payoffs", rules.players},
      {"leader"}, {"level"},  {"trump"}};
  if (rules.kitty) columns.push_back({"kitty", rules.kitty});
  return columns;
}

// The level is its rank's number, with 14 for the ace. The kitty lists its cards in deck order, and
// then -1 for each that is not known. One that is larger than the game's is left out.
void report_round(const State& start, const State& state, int length, std::int32_t* row) {
  const RoundResult result = round_result(state.rules.decks, state.points);
  *row++ = as_cell(state.points);
  *row++ = length;
  *row++ = state.dealer;
  *row++ = as_cell(result.level_change());
  for (int seat = 0; seat < state.players(); ++seat)
    *row++ = as_cell(result.payoff(!state.attacks(seat)));
  *row++ = start.turn();
  *row++ = 2 + start.order.level();
  *row++ = start.order.trump();
  Cards left = start.buried > start.rules.kitty ? Cards() : start.order.to_deck(start.kitty);
  for (int card = 0; card < state.rules.kitty; ++card) {
    *row++ = left ? countr_zero(left.faces()) : -1;
    left -= Cards::of(lowest_bit(left.faces()));
  }
}

std::vector<Column> match_columns() { return {{"winner"}, {"rounds"}, {"length"}}; }

std::vector<Tally> simulate_matches(const Rules& rules, Policies<State> policies,
                                    std::uint64_t seed, Run& run, RoundTallies& rounds,
                                    const Poll& poll) {
  std::mutex rounds_mutex;
  run.columns = match_columns();
  return play_matches<Match>(rules, {}, policies, seed, run, poll,
                             [&](const MatchUnderWay<Match>& played, std::int32_t* row) {
                               *row++ = played.match.phases()->score().defenders();
                               *row++ = played.match.rounds();
                               *row++ = played.match.length();
                               const std::lock_guard lock(rounds_mutex);
                               for (const State& end : played.ends) {
                                 rounds.points.add(as_cell(end.points));
                                 rounds.level_change.add(level_change(rules, end.points));
                               }
                             });
}

}  // namespace shangyou::shengji
