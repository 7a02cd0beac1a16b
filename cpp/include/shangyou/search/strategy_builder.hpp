#pragma once

#include <cmath>
#include <deque>
#include <map>
#include <vector>

#include "shangyou/search/solver.hpp"
#include "shangyou/search/strategy.hpp"

// Finding a small strategy. Move by move, a won puzzle has thousands of decisions, but few ideas.
//
// A node has a set of positions, in all of which our hands are the same. We list every defence from
// them, take the reply that serves the most defences for the fewest lines of play, and go on with
// those that are left. A reply's lines are estimated by building its subtree for a few positions.
// If one defence needs different replies, by what the other side spent earlier, the exceptions get
// a branch with a condition. Only the solver's proofs decide which replies may be used.

namespace shangyou {

template <Prover P>
class StrategyBuilder {
 public:
  using Goal = typename P::Goal;
  using State = typename Goal::State;
  using Move = typename State::Move;

  // `score` is the solver's form of the promise's value, which took `effort` nodes to prove.
  StrategyBuilder(Solver<P>& solver, const Promise<Goal>& promise, int score, std::uint64_t effort,
                  Budget& budget, const Poll& poll)
      : solver_(solver),
        promise_(promise),
        score_(score),
        nodes_(Solver<P>::first_nodes(effort)),
        budget_(budget),
        poll_(poll),
        meter_(budget, poll) {}

  // From the top down, so that a limit leaves only the later play unfinished.
  StrategyTree build(const State& start, std::size_t most_bytes);

 private:
  using States = std::vector<State>;

  // The positions that one defence leads to, with one seat to move.
  struct Group {
    std::string defence;
    States states;

    int seat() const { return states.front().turn(); }
  };
  using Groups = std::vector<Group>;

  struct Reply {
    int seat;
    Move move;
    std::string text;
    int liking;  // from 0 for the best liked where it was found
  };

  // A branch, with the positions after its move.
  struct Part {
    StrategyTree::Branch branch;
    States next;
  };

  // How hard to look: a whole node, or a sketch of one that estimates a reply's lines.
  struct Breadth {
    std::size_t groups_asked, replies, groups_tried, states_tried;
    bool looks_ahead;
  };
  static constexpr Breadth kWhole{3, 6, 24, 3, true}, kSketch{1, 3, 8, 2, false};
  static constexpr std::size_t kSketchedStates = 3, kSketchedGroups = 8;
  static constexpr int kMostSketchedLines = 40;
  static constexpr std::uint64_t kSketchingWork = 400'000;  // questions to the solver, in all

  // Up to so many, evenly spread from the first to the last.
  template <class Item>
  static std::vector<const Item*> some_of(const std::vector<Item>& items, std::size_t most) {
    const std::size_t count = std::min(most, items.size());
    std::vector<const Item*> some;
    for (std::size_t index = 0; index < count; ++index)
      some.push_back(&items[index * (items.size() - 1) / std::max<std::size_t>(count - 1, 1)]);
    return some;
  }

  Groups defences_from(const States& states, std::size_t most_states);
  bool wins(const Reply& reply, const State& state, std::uint64_t nodes);
  bool wins_in_all(const Reply& reply, std::span<const State> states);
  void add_replies(const State& state, std::size_t most, std::vector<Reply>& replies);
  std::vector<Reply> ranked_replies(const Groups& groups, const Breadth& breadth);
  int sketched_lines(const States& states, int most);
  std::vector<Part> partition(Groups groups, const Breadth& breadth);
  Part take(Groups& groups, const Reply& reply, const std::vector<Condition>& conditions);
  Part take_exception(Groups& groups);

  Solver<P>& solver_;
  Promise<Goal> promise_;
  int score_;
  std::uint64_t nodes_;  // for a move that is only hoped to win
  Budget& budget_;
  const Poll& poll_;
  Meter meter_;
  std::uint64_t questions_ = 0, sketching_ = 0;
};

// Conditions that are met by the facts of the first of the `wanted` positions, by as many of the
// others as is easy, and by none of the `barred`.
std::vector<Condition> telling_apart(std::vector<StateFacts> wanted,
                                     std::vector<StateFacts> barred);

template <Prover P>
StrategyTree StrategyBuilder<P>::build(const State& start, std::size_t most_bytes) {
  struct Waiting {
    int parent, branch;
    States states;
  };
  StrategyTree tree;
  std::deque<Waiting> waiting{{-1, 0, {start}}};
  // The check keeps less than a state for each position, so this bounds its memory too.
  std::size_t room = most_bytes / sizeof(State), held = 1, seen = 0;
  const std::size_t most_seen = most_bytes / (sizeof(Move) + 8) / (2 * start.players());
  try {
    for (; !waiting.empty(); waiting.pop_front()) {
      const auto& [parent, branch, states] = waiting.front();
      Groups groups =
          defences_from(states, std::min((room - std::min(room, held)) / 2, most_seen - seen));
      for (const Group& group : groups) seen += group.states.size();
      std::vector<Part> parts = partition(std::move(groups), kWhole);
      const int node = parts.empty() ? StrategyTree::kSecured : static_cast<int>(tree.nodes.size());
      (parent < 0 ? tree.root : tree.nodes[parent][branch].then) = node;
      held -= states.size();
      if (!parts.empty()) tree.nodes.emplace_back();
      for (Part& part : parts) {
        drop_repeats(part.next, std::identity());
        held += part.next.size();
        waiting.push_back({node, static_cast<int>(tree.nodes[node].size()), std::move(part.next)});
        tree.nodes[node].push_back(std::move(part.branch));
      }
    }
  } catch (const LimitReached&) {
  }
  return tree;
}

// In the order of their first listing. Throws LimitReached past so many positions.
template <Prover P>
auto StrategyBuilder<P>::defences_from(const States& states, std::size_t most_states) -> Groups {
  Groups groups;
  std::map<std::pair<int, std::string>, std::size_t> places;
  const auto arrive = [&](const State& state, const std::string& defence, int) {
    if (!most_states--) throw LimitReached{};
    const auto [place, is_new] = places.try_emplace({state.turn(), defence}, groups.size());
    if (is_new) groups.push_back({defence, {}});
    groups[place->second].states.push_back(state);
  };
  for (const State& state : states)
    each_defence(promise_, state, 0, meter_, [](auto&&...) { return 0; }, arrive);
  return groups;
}

// False too if the move is not legal there, or if so many nodes do not tell.
template <Prover P>
bool StrategyBuilder<P>::wins(const Reply& reply, const State& state, std::uint64_t nodes) {
  meter_.count_node();
  ++questions_;
  const auto differs = [&](const Move& move) {
    return move != reply.move || text_in(state, move) != reply.text;
  };
  if (state.turn() != reply.seat || state.each_move(Visitor<Move>(differs))) return false;
  const State next = after(state, reply.move);
  return promise_.is_kept(next) ||
         solver_.keeps(promise_.goal, next, promise_.raises, score_, nodes, budget_, poll_) == true;
}

template <Prover P>
bool StrategyBuilder<P>::wins_in_all(const Reply& reply, std::span<const State> states) {
  return std::ranges::all_of(states,
                             [&](const State& state) { return wins(reply, state, 16 * nodes_); });
}

// Adds up to so many moves that win in the state, and at least one.
template <Prover P>
void StrategyBuilder<P>::add_replies(const State& state, std::size_t most,
                                     std::vector<Reply>& replies) {
  constexpr int kMostTried = 60;
  int found = 0, tried = 0;
  const auto add = [&](const Reply& reply) {
    const auto same = [&](const Reply& other) {
      return other.seat == reply.seat && other.text == reply.text;
    };
    if (std::ranges::none_of(replies, same)) replies.push_back(reply);
    ++found;
  };
  const auto consider = [&](const Move& move) {
    if (const Reply reply{state.turn(), move, text_in(state, move), found};
        wins(reply, state, nodes_))
      add(reply);
    return found < static_cast<int>(most) && ++tried < kMostTried;
  };
  solver_.each_liked(promise_.goal, state, score_, consider);
  if (found) return;
  const Move move = solver_.move_keeping(promise_.goal, state, score_, nodes_, budget_, poll_);
  add({state.turn(), move, text_in(state, move), 0});
}

// Those that seem to serve some whole group, with the fewest lines for each defence first.
template <Prover P>
auto StrategyBuilder<P>::ranked_replies(const Groups& groups, const Breadth& breadth)
    -> std::vector<Reply> {
  std::vector<Reply> replies;
  for (const Group* group : some_of(groups, breadth.groups_asked))
    add_replies(group->states.front(), breadth.replies, replies);
  if (replies.size() == 1) return replies;

  struct Prospect {
    Reply reply;
    double served = 0, cost = 0;
    States next{};
  };
  std::vector<Prospect> prospects;
  for (const Reply& reply : replies) {
    Prospect prospect{reply};
    for (const Group* group : some_of(groups, breadth.groups_tried)) {
      const auto tried = some_of(group->states, breadth.states_tried);
      if (!std::ranges::all_of(tried,
                               [&](const State* state) { return wins(reply, *state, nodes_); }))
        continue;
      ++prospect.served;
      for (const State* state : tried) prospect.next.push_back(after(*state, reply.move));
    }
    if (!prospect.served) continue;
    prospect.cost = (1 + 0.5 * reply.liking) / prospect.served;
    prospects.push_back(std::move(prospect));
  }
  std::ranges::stable_sort(prospects, {}, &Prospect::cost);

  if (breadth.looks_ahead && prospects.size() > 1 && sketching_ < kSketchingWork) {
    const std::uint64_t before = questions_;
    double least = kMostSketchedLines;
    for (Prospect& prospect : prospects) {
      // A sketch stops once it cannot be the best.
      const int most = static_cast<int>(
          std::min<double>(std::ceil(least * prospect.served), kMostSketchedLines));
      const int lines = sketched_lines(prospect.next, most);
      prospect.cost = lines < most ? lines / prospect.served : kMostSketchedLines;
      least = std::min(least, prospect.cost);
    }
    std::ranges::stable_sort(prospects, {}, &Prospect::cost);
    sketching_ += questions_ - before;
  }
  replies.clear();
  for (const Prospect& prospect : prospects) replies.push_back(prospect.reply);
  return replies;
}

// The lines of play from a few of the positions, against a few of the defences, up to `most`.
template <Prover P>
int StrategyBuilder<P>::sketched_lines(const States& states, int most) {
  constexpr std::size_t kMostDefences = 1 << 16;
  if (most <= 1) return most;
  States few;
  for (const State* state : some_of(states, kSketchedStates)) few.push_back(*state);
  const Groups all = defences_from(few, kMostDefences);
  Groups groups;
  for (const Group* group : some_of(all, kSketchedGroups)) groups.push_back(*group);
  const std::vector<Part> parts = partition(std::move(groups), kSketch);
  int lines = parts.size() == 1 ? 0 : std::max<int>(parts.size(), 1) - 1;
  if (parts.empty()) return 1;
  for (const Part& part : parts)
    if (lines < most) lines += sketched_lines(part.next, most - lines);
  return std::min(lines, most);
}

template <Prover P>
auto StrategyBuilder<P>::partition(Groups groups, const Breadth& breadth) -> std::vector<Part> {
  std::vector<Part> parts;
  while (!groups.empty()) {
    Part part;
    for (const Reply& reply : ranked_replies(groups, breadth))
      if (part.next.empty()) part = take(groups, reply, {});
    if (part.next.empty()) part = take_exception(groups);
    // A reply that was taken before moves down to here, since no later branch has its defences.
    const auto same = std::ranges::find_if(parts, [&](const Part& other) {
      return other.branch.seat == part.branch.seat && other.branch.move == part.branch.move &&
             other.branch.conditions.empty() && part.branch.conditions.empty();
    });
    if (same != parts.end()) {
      part.next.insert(part.next.end(), same->next.begin(), same->next.end());
      part.branch.defences.insert(part.branch.defences.begin(), same->branch.defences.begin(),
                                  same->branch.defences.end());
      parts.erase(same);
    }
    parts.push_back(std::move(part));
  }
  return parts;
}

// Takes from each group the positions that meet the conditions, if the reply wins in all of them.
template <Prover P>
auto StrategyBuilder<P>::take(Groups& groups, const Reply& reply,
                              const std::vector<Condition>& conditions) -> Part {
  Part part{{{}, conditions, reply.seat, reply.text}, {}};
  const auto is_left = [&](const State& state) {
    const StateFacts facts = facts_of(state);
    return !std::ranges::all_of(conditions,
                                [&](const Condition& each) { return each.is_met(facts); });
  };
  for (Group& group : groups) {
    States& states = group.states;
    const auto first = conditions.empty()
                           ? states.begin()
                           : std::stable_partition(states.begin(), states.end(), is_left);
    const std::span<const State> met(first, states.end());
    if (met.empty() || !wins_in_all(reply, met)) continue;
    part.branch.defences.push_back(group.defence);
    for (const State& state : met) part.next.push_back(after(state, reply.move));
    states.erase(first, states.end());
  }
  std::erase_if(groups, [](const Group& group) { return group.states.empty(); });
  return part;
}

// For a first group that no one reply serves: some positions in which its usual reply fails.
template <Prover P>
auto StrategyBuilder<P>::take_exception(Groups& groups) -> Part {
  const States& states = groups.front().states;
  // The reply, of those to some positions, that wins in the most of them.
  const auto most_useful = [&](const States& among, std::size_t asked) {
    std::vector<Reply> replies;
    for (const State* state : some_of(among, asked)) add_replies(*state, kWhole.replies, replies);
    const auto tried = some_of(among, kWhole.groups_tried);
    return std::ranges::max(replies, {}, [&](const Reply& reply) {
      return std::ranges::count_if(tried,
                                   [&](const State* state) { return wins(reply, *state, nodes_); });
    });
  };
  const Reply usual = most_useful(states, kWhole.groups_asked);
  States exceptions;
  for (const State& state : states)
    if (!wins(usual, state, 16 * nodes_)) exceptions.push_back(state);
  if (exceptions.empty()) return take(groups, usual, {});

  const Reply other = most_useful(exceptions, 1);
  std::vector<StateFacts> wanted, barred;
  for (const State& state : exceptions)
    if (wins(other, state, 16 * nodes_)) wanted.push_back(facts_of(state));
  if (wanted.empty()) {  // it wins in the first, but that takes more nodes to prove
    nodes_ *= 2;
    return take_exception(groups);
  }
  // Positions that are alike get the same answer, though one's proof may have been cut short.
  for (const State& state : states)
    if (!wins(other, state, 16 * nodes_))
      if (StateFacts facts = facts_of(state); facts != wanted[0])
        barred.push_back(std::move(facts));
  Part part = take(groups, other, telling_apart(std::move(wanted), std::move(barred)));
  if (!part.next.empty()) return part;
  nodes_ *= 2;
  return take_exception(groups);
}

}  // namespace shangyou
