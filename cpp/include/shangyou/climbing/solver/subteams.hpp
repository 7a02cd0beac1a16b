#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "shangyou/climbing/solver/node.hpp"

// Subteams, and *duels*, which are subteams of one seat.
//
// Claim. If some of the team beat the solo while the rest always pass, the team wins. The proof is
// far smaller, since the idle hands stay out of it. If the solo beats a subteam, nothing is proved.
//
// It assumes that passing is free, and that the idle hands have no bearing on the others' moves.
// The first seat out must decide the question, for then an idle seat never has to lead.
//
// Example. The solo leads with 4 5 against 6 and 3 7 8 9. The 6 alone goes out on either lead, so
// the solo loses whatever the third hand holds.

namespace shangyou::climbing {

// The node without the `idle` seats, unless one of them has the lead or may get it.
template <int N>
std::optional<Node<N>> without_seats(const Rules& rules, Node<N> node, Seats idle) {
  Turns& turns = node.turns;
  if (!(turns.live & ~idle & seat_bit(turns.leading() ? turns.turn : turns.by)))
    return std::nullopt;
  while (idle & seat_bit(turns.turn)) turns.pass(rules);
  turns.live &= ~idle;
  turns.locked &= ~idle;
  for (int seat = 1; seat < N; ++seat)
    if (idle & seat_bit(seat)) node.hands[seat] = 0;
  return node;
}

// Does the solo win? The whole team, its single seats and its pairs of seats take turns, each kind
// with a third of the time. The turns grow, and a search that is cut off finds its work again in
// the table. prove(node, poll) is one search, and the first seat out must decide the question.
template <int N, class Prove>
bool prove_with_subteams(const Rules& rules, const Shortcuts& shortcuts, const Node<N>& root,
                         int polls_before_subteams, const Poll& poll, Prove prove) {
  struct Attempt {
    Node<N> node;
    WideningSchedule schedule;
  };
  const auto take_turn = [&](Attempt& attempt, std::int64_t polls) -> std::optional<bool> {
    struct TurnOver {};
    const Poll counted = [&] {
      if (poll) poll();
      if (--polls < 0) throw TurnOver{};
    };
    try {
      return attempt.schedule.run([&](Widening widening) {
        attempt.node.widening = widening;
        return prove(attempt.node, counted);
      });
    } catch (const TurnOver&) {
      return std::nullopt;
    }
  };

  // Step 1. Most questions end soon with the whole team.
  Attempt whole{root, WideningSchedule(shortcuts)};
  if (const auto answer = take_turn(whole, polls_before_subteams)) return *answer;

  // Step 2. List the subteams. The solo's win against one proves nothing, so it is never bound.
  std::array<std::vector<Attempt>, 2> by_size;
  const Seats team = root.turns.live & ~seat_bit(0);
  for (Seats idle = team; idle; idle = (idle - 1) & team)
    if (const int seats = popcount(team) - popcount(idle); seats == 1 || seats == 2)
      if (const auto node = without_seats(rules, root, idle))
        by_size[seats - 1].push_back({*node, WideningSchedule(shortcuts, false)});

  // Step 3. Take turns until the whole team has an answer or a subteam wins.
  constexpr int kFirstPolls = 32;
  for (std::int64_t polls = kFirstPolls;; polls += polls / 2) {
    for (auto& attempts : by_size) {
      const auto share = polls / std::max<std::int64_t>(attempts.size(), 1);
      for (auto attempt = attempts.begin(); attempt != attempts.end();) {
        const auto solo_wins = take_turn(*attempt, share);
        if (solo_wins == false) return false;
        attempt = solo_wins ? attempts.erase(attempt) : attempt + 1;
      }
    }
    if (const auto answer = take_turn(whole, polls)) return *answer;
  }
}

}  // namespace shangyou::climbing
