#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "shangyou/sim/policy.hpp"

// Playing many deals or matches side by side, so that a policy is asked about many views at once.

namespace shangyou {

// The trials to play side by side, which is 0 if no policy takes batches.
template <class State>
std::uint64_t lockstep_size(Policies<State> policies) {
  return std::ranges::max(policies, {}, &Policy<State>::batch).batch;
}

// A Trial is a deal or a match under way, or a table of learners and bots:
//
//   advance(poll)  plays on until a policy that takes batches must choose, and gives its seat, or
//                  else until there is no more to play
//   request()      that policy's
//   answer(move)   makes the move that was requested
template <class Trials, class State>
void play_in_lockstep(Trials&& trials, Policies<State> policies, const char* unit, Crew& crew,
                      const Poll& poll) {
  constexpr int kFinished = -1, kAnswered = -2;
  constexpr std::size_t kTrialsBetweenPolls = 8;
  std::vector<int> awaited(std::size(trials), kAnswered);  // a seat, or one of those two
  std::vector<Request<State>> requests;
  std::vector<std::size_t> asking;
  for (int seat = -1;;) {
    crew.run(poll, [&](int worker, const Poll& own_poll) {
      const std::size_t end = crew.first_of(worker + 1, awaited.size());
      for (std::size_t index = crew.first_of(worker, awaited.size()), moved = 0; index < end;
           ++index) {
        if (awaited[index] != kAnswered) continue;
        if (++moved % kTrialsBetweenPolls == 0) own_poll();
        awaited[index] = trials[index].advance(own_poll).value_or(kFinished);
      }
    });
    if (std::ranges::count(awaited, kFinished) == std::ssize(awaited)) return;
    if (poll) poll();

    // The seats are asked in turn, so that the trials fall into step.
    for (asking.clear(); asking.empty();) {
      seat = (seat + 1) % static_cast<int>(policies.size());
      for (std::size_t index = 0; index < awaited.size(); ++index)
        if (awaited[index] == seat && asking.size() < policies[seat].batch) asking.push_back(index);
    }
    requests.clear();
    for (const std::size_t index : asking) requests.push_back(trials[index].request());
    const auto moves = policies[seat].choose_each(
        requests, {.unit = unit, .index = requests[0].index, .poll = poll, .crew = &crew});
    for (std::size_t at = 0; at < asking.size(); ++at) {
      trials[asking[at]].answer(moves[at]);
      awaited[asking[at]] = kAnswered;
    }
  }
}

// Performs a run of the trials that start(index, poll) gives, and has report(trial, row) fill in
// their results.
template <class State, class Start, class Report>
std::vector<Tally> perform_in_lockstep(Run& run, Policies<State> policies, const char* unit,
                                       const Poll& poll, Start start, Report report) {
  using Trial = decltype(start(0, poll));
  constexpr std::uint64_t kTrialsForAThread = 16;
  const std::uint64_t size = lockstep_size(policies), end = run.first + run.trials;
  fit_to_policies(run, policies, 1);
  Crew crew(static_cast<int>(std::clamp<std::uint64_t>(
      std::min(size, run.trials) / kTrialsForAThread, 1, std::exchange(run.threads, 1))));
  std::vector<Trial> trials;
  const auto start_group = [&](std::uint64_t first, const Poll& own_poll) {
    const std::size_t count = std::min(size, end - first);
    std::vector<std::optional<Trial>> started(count);
    crew.run(own_poll, [&](int worker, const Poll& workers_poll) {
      for (auto at = crew.first_of(worker, count); at < crew.first_of(worker + 1, count); ++at) {
        workers_poll();
        started[at].emplace(start(first + at, workers_poll));
      }
    });
    trials.clear();
    for (auto& trial : started) trials.push_back(std::move(*trial));
  };
  // One thread takes the indices in order, so the first of each group plays them all.
  return run.perform(size, poll, [&](std::uint64_t index, std::int32_t* row, const Poll& own_poll) {
    const std::uint64_t place = (index - run.first) % size;
    if (!place) {
      start_group(index, own_poll);
      play_in_lockstep(trials, policies, unit, crew, own_poll);
    }
    report(trials[place], row);
  });
}

}  // namespace shangyou
