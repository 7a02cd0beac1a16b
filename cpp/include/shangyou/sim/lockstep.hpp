#pragma once

#include <algorithm>
#include <vector>

#include "shangyou/sim/policy.hpp"

// Playing many deals or matches side by side, so that a policy is asked about many views at once.

namespace shangyou {

// The trials to play side by side, which is 0 if no policy takes batches.
template <class State>
std::uint64_t lockstep_size(Policies<State> policies) {
  return std::ranges::max(policies, {}, &Policy<State>::batch).batch;
}

// A Trial is a deal or a match under way:
//
//   is_over(), turn()
//   request()           the mover's, or nothing if this decision is not a function's to make
//   step(policy, poll)  makes the policy's move
//   answer(move)        makes the move that was requested
template <class Trial, class State>
void play_in_lockstep(std::vector<Trial>& trials, Policies<State> policies, const char* unit,
                      const Poll& poll) {
  for (int seat = 0; !std::ranges::all_of(trials, &Trial::is_over);
       seat = (seat + 1) % std::ssize(policies)) {
    std::vector<Request<typename State::View>> requests;
    std::vector<Trial*> waiting;
    for (Trial& trial : trials) {
      if (poll) poll();
      while (!trial.is_over() && !(policies[trial.turn()].batch && trial.request()))
        trial.step(policies[trial.turn()], poll);
      if (trial.is_over() || trial.turn() != seat || waiting.size() == policies[seat].batch)
        continue;
      requests.push_back(*trial.request());
      waiting.push_back(&trial);
    }
    if (waiting.empty()) continue;
    const auto moves = policies[seat].choose_each(requests, unit);
    for (std::size_t index = 0; index < moves.size(); ++index) waiting[index]->answer(moves[index]);
  }
}

// Performs a run of the trials that start(index, poll) gives, and has report(trial, row) fill in
// their results.
template <class State, class Start, class Report>
std::vector<Tally> perform_in_lockstep(Run& run, Policies<State> policies, const char* unit,
                                       const Poll& poll, Start start, Report report) {
  const std::uint64_t size = lockstep_size(policies), end = run.first + run.trials;
  std::vector<decltype(start(0, poll))> trials;
  // One thread takes the indices in order, so the first of each group plays them all.
  return run.perform(fit_to_policies(run, policies, 1), poll,
                     [&](std::uint64_t index, std::int32_t* row, const Poll& own_poll) {
                       const std::uint64_t place = (index - run.first) % size;
                       if (!place) {
                         trials.clear();
                         for (std::uint64_t next = index; next != end && trials.size() < size;)
                           trials.push_back(start(next++, own_poll));
                         play_in_lockstep(trials, policies, unit, own_poll);
                       }
                       report(trials[place], row);
                     });
}

}  // namespace shangyou
